#include "cli/model/lowering.h"

#include "base/child.h"
#include "cli/model/kernel_images.h"
#include "cli/model/phrases.h"
#include "cli/support/output.h"
#include "image/ptx_lower.h"
#include "serve/kernels/compilers.h"
#include "serve/kernels/lower.h"

#include <stdlib.h>

/* Asked for a kernel that does not exist, ptxas reads and checks the text and then stops, which is
 * much quicker than compiling it. */
#define NO_KERNEL "cudashim_no_such_kernel"

enum { SECONDS_FOR_AN_IMAGE = 120 };

struct ptxas_question {
    const struct compiler_file *ptxas;
    const struct elf_file *file;
    int gpu, driver;
    struct lowering_trial trial;
};

/* A complaint reads "ptxas /proc/self/fd/0, line 4; error   : Feature 'x' requires ...". */
static struct lowering_trial answer_in(const struct ptxas_question *question, const char *log)
{
    const char *complaint = strstr(log, "; error ");
    complaint = complaint ? complaint : strstr(log, "; fatal ");
    /* It says this of a target that came later, such as sm_100f for CUDA 12.8. */
    complaint = complaint ? complaint : strstr(log, ": Value 'sm_");
    complaint = complaint ? strstr(complaint, ": ") : NULL;
    if (!complaint)
        return (struct lowering_trial){strstr(log, NO_KERNEL), NULL};
    return (struct lowering_trial){
        true, format("ptxas %s says of %s%.*s", release_text(question->ptxas->release),
                     short_path(question->file->path), (int)strcspn(complaint, "\n"), complaint)};
}

static struct lowering_trial try_image(const struct ptxas_question *question,
                                       const struct code *code)
{
    struct buffer text = {0}, lowered = {0};
    struct child child = {.seconds = SECONDS_FOR_AN_IMAGE};
    if (code_unpack(code, &text) == LOWERED &&
        ptx_lower((const char *)text.bytes, text.size, question->driver, &lowered)) {
        /* Plain PTX may be for a GPU that this ptxas has dropped, and compiles for any later one.
         */
        struct architecture built = code->architecture;
        const char *target =
            format("-arch=sm_%d%.1s", built.suffix ? built.number : question->gpu, &built.suffix);
        const char *arguments[] = {
            question->ptxas->path, target,      "-c", "-w", "-e", NO_KERNEL, "-o",
            CHILD_OUTPUT,          CHILD_INPUT, NULL};
        child.arguments = arguments;
        child.input = (struct mapped_file){lowered.bytes, strlen((const char *)lowered.bytes)};
        child_run(&child);
        free(child.output.bytes);
    }
    free(text.bytes);
    free(lowered.bytes);
    return answer_in(question, child.log);
}

/* The same PTX most often serves many GPUs, so each answer is kept. */
static void ask_about_image(const struct code *code, size_t offset, void *context)
{
    static struct map *answers;
    struct ptxas_question *question = context;
    if (question->trial.refusal)
        return;
    struct lowering_trial **answer = (struct lowering_trial **)map_place(
        CACHED(answers), format("%d %zu %s", question->driver, offset, question->file->path));
    if (!*answer) {
        *answer = allocate(sizeof **answer);
        **answer = try_image(question, code);
    }
    question->trial.is_complete &= (*answer)->is_complete;
    question->trial.refusal = (*answer)->refusal;
}

struct lowering_trial ask_ptxas_about_lowering(const struct elf_file *file, int gpu, int driver)
{
    const struct compiler_file *ptxas = NULL;
    do
        ptxas = compiler_find(REMEDY_PTXAS, driver / 1000 * 1000, ptxas);
    while (ptxas && ptx_version_of_driver(ptxas->release) != ptx_version_of_driver(driver));
    struct ptxas_question question = {ptxas, file, gpu, driver, {.is_complete = ptxas}};
    if (ptxas)
        each_newer_ptx(file, gpu, driver, ask_about_image, &question);
    return question.trial;
}
