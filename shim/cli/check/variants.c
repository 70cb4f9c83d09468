#include "cli/check/variants.h"

#include "base/settings.h"
#include "cli/machine/installed.h"
#include "cli/model/phrases.h"
#include "cli/support/output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct variant {
    struct root *root;
    int release;
};

/* "124", "12.4" and "12" give 12040, 12040 and 12000. */
static int release_in(const char *digits)
{
    char *end;
    long number = isdigit((unsigned char)*digits) ? strtol(digits, &end, 10) : 0;
    if (number >= 100 && number < 200)
        return (int)(number / 10 * 1000 + number % 10 * 10);
    if (number < 10 || number >= 20)
        return 0;
    return (int)number * 1000 +
           (*end == '.' && isdigit((unsigned char)end[1]) ? (end[1] - '0') * 10 : 0);
}

/* The release in a tag such as cuda124, cu12 or cuda_v11, below the directory that was given. Sets
 * *family to the path up to the tag. */
static int tag_of(const struct root *root, const char **family)
{
    const char *below = root->path + strlen(root->argument->path);
    for (const char *at = below; (at = strstr(at, "cu")); at++) {
        const char *digits = at + (strncmp(at, "cuda", 4) == 0 ? 4 : 2);
        digits += *digits == '_' || *digits == '-';
        int release = isalpha((unsigned char)at[-1]) ? 0 : release_in(digits + (*digits == 'v'));
        if (release) {
            *family = format("%.*s", (int)(at - root->path), root->path);
            return release;
        }
    }
    return 0;
}

static int first_runtime_in(const struct process_model *model)
{
    FOR_EACH (const struct dependency, library, model->process.loaded) {
        enum table table = library->file ? library->file->table : TABLE_NONE;
        if (table != TABLE_NONE && table != TABLE_DRIVER && is_real_library(library->file, table))
            return real_library_release(library->file, table);
    }
    return 0;
}

/* The supposed runtime, or else the one that is loaded by the time that the package chooses. */
static int runtime_in_use(const struct analysis *analysis, struct package *package)
{
    for (enum table table = LIBRARY_COUNT - 1; table >= TABLE_FIRST_RUNTIME; table--)
        if (analysis->question.supposed[table])
            return analysis->question.supposed[table];
    return package ? first_runtime_in(model_of_import(&analysis->roots, package)) : 0;
}

static int machines_driver(const struct question *question)
{
    if (question->supposes_driver)
        return question->supposed[TABLE_DRIVER];
    const struct list *drivers = installed_libraries_of(TABLE_DRIVER);
    return drivers->count ? real_library_release(drivers->items[0], TABLE_DRIVER) : 0;
}

/* Higher is better: for the runtime in use, then for the driver, then with a runtime to be had.
 * Of those, the newest that is no newer than its runtime. */
static long fitness(const struct analysis *analysis, const struct variant *variant)
{
    int in_use = runtime_in_use(analysis, variant->root->package);
    int driver = machines_driver(&analysis->question), major = variant->release / 1000;
    int runtime = in_use ? in_use
                         : first_runtime_in(model_of(&analysis->roots,
                                                     inputs_with_library(NULL, variant->root)));
    bool suits_driver = !driver || major <= driver / 1000, has_runtime = runtime / 1000 == major;
    bool is_too_new = !suits_driver || (has_runtime && variant->release > runtime);
    long rank = (in_use && has_runtime) << 3 | suits_driver << 2 | has_runtime << 1 | !is_too_new;
    return rank * 1000000 + (is_too_new ? -variant->release : variant->release);
}

static void set_aside(struct analysis *analysis, const struct list *variants, struct map *aside)
{
    const struct variant *best = NULL;
    long best_fitness = 0;
    bool has_choice = false;
    FOR_EACH (const struct variant, variant, *variants)
        has_choice |= variant->release != ((struct variant *)variants->items[0])->release;
    FOR_EACH (const struct variant, variant, *variants) {
        long own = has_choice ? fitness(analysis, variant) : 0;
        if (!best || own > best_fitness) {
            best = variant;
            best_fitness = own;
        }
    }
    int oldest = NO_MAX_VERSION, newest = 0;
    size_t count = 0;
    FOR_EACH (const struct variant, variant, *variants)
        if (variant->release != best->release) {
            *map_place(aside, variant->root->path) = (void *)variant;
            oldest = variant->release < oldest ? variant->release : oldest;
            newest = variant->release > newest ? variant->release : newest;
            count++;
        } else {
            variant->root->is_one_of_several = has_choice;
        }
    if (count)
        add_note(analysis, "variant", best->root->path,
                 format("%s is the build that fits here; %s for CUDA %s%s%s left out",
                        short_path(best->root->path), counted(count, "other file"),
                        release_text(oldest),
                        newest > oldest ? format(" to %s", release_text(newest)) : "",
                        count == 1 ? " is" : " are"));
}

struct list roots_that_fit(struct analysis *analysis)
{
    struct map by_family = {0}, aside = {0};
    struct list families = {0}, kept = {0};
    FOR_EACH (struct root, root, analysis->roots.all) {
        const char *family;
        int release = root->is_named || root->file->is_program ? 0 : tag_of(root, &family);
        if (!release)
            continue;
        struct list *variants = map_list(&by_family, family);
        if (!variants->count)
            list_add(&families, variants);
        list_add(variants, NEW(struct variant, root, release));
    }
    FOR_EACH (const struct list, variants, families)
        set_aside(analysis, variants, &aside);
    FOR_EACH (const struct root, root, analysis->roots.all)
        if (!map_get(&aside, root->path))
            list_add(&kept, root);
    return kept;
}
