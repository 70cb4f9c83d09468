#include "cli/why/facts.h"

#include "cli/machine/driver_choice.h"
#include "cli/machine/installed.h"
#include "cli/machine/program.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/why/wording.h"
#include "image/family.h"

/* The first loaded file that was linked with that name, or NULL. */
static const char *user_of(const struct history *history, const char *soname)
{
    FOR_EACH (const struct event_record, record, history->records) {
        const struct elf_file *file = real_loaded_file(history, record);
        if (file && list_has_text(&file->needed, soname))
            return loaded_path(history, record);
    }
    return NULL;
}

/* A library that came by run's variables took the shim, unless the loader finds it without them. */
static void add_help_in_finding(struct facts *facts, const struct history *history,
                                const struct event_record *record, const struct list *added)
{
    const struct elf_file *given = loaded_file(history, record);
    bool is_added = list_has_text(added, directory_of(record->name));
    /* A preload's path may hold $PLATFORM, which the loader has expanded. */
    FOR_EACH (const char, entry, *added)
        is_added |= strcmp(file_name_of(entry), file_name_of(record->name)) == 0;
    if (given->table == TABLE_NONE || !is_added)
        return;
    const char *name = table_soname(given->table), *user = user_of(history, name);
    struct elf_file *real = loaded_library_of(history, given->table);
    struct list asker = program_libraries(user ? user : program_of(history->program));
    struct elf_file *plain = dependency_find(asker.items[0], name)->file;
    FOR_EACH (const struct dependency, library, asker)
        plain = strcmp(library->name, name) == 0 ? library->file : plain;
    if (real && real != plain)
        list_add_text_once(&facts->reasons, format("It got %s as %s, where the loader gives %s",
                                                   real->path, name, plain ? plain->path : "none"));
    else if (!real && !plain && user)
        list_add_text_once(&facts->reasons,
                           format("It started without %s, which the loader does not find", name));
}

/* The loader would have refused such a file, even if it never calls the function. */
static void add_help_in_starting(struct facts *facts, const struct history *history,
                                 const struct event_record *record)
{
    const struct elf_file *file = real_loaded_file(history, record);
    if (!file || !file->imports.count || !record->bound_now)
        return;
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++) {
        struct elf_file *real = loaded_library_of(history, table);
        struct list absent = {0};
        FOR_EACH (const struct import, import, file->imports)
            if (real && import->table == table && import->function != FUNCTION_COUNT &&
                !elf_file_exports(real, import->name))
                list_add(&absent, import->name);
        if (absent.count)
            list_add_text_once(&facts->reasons, format("%s needs %s, which %s lacks",
                                                       short_path(loaded_path(history, record)),
                                                       some_of(&absent), real->path));
    }
}

/* `run` supplies such a library only after the loader has failed, but the user's own search path
 * may lead to it too. */
static bool add_installed_library(struct facts *facts, const struct history *history,
                                  const struct event_record *record)
{
    const struct elf_file *file = real_loaded_file(history, record);
    if (!file || !file->soname || !is_nvidia_name(file->soname) ||
        !is_installed_library(file->path))
        return false;
    const char *user = user_of(history, file->soname);
    struct list asker = program_libraries(user ? user : program_of(history->program));
    if (dependency_find(asker.items[0], file->soname)->file != file)
        list_add_text_once(
            &facts->reasons,
            format("It got %s, which `cudashim install` has fetched", real_path(file->path)));
    return true;
}

/* For Python or a shell, `run` takes an installed driver in case it is needed. This says whether it
 * was: whether the process loaded a file that the machine's own driver could not have served. */
static void add_need_of_driver(struct facts *facts, const struct history *history,
                               const struct driver_choice *choice)
{
    FOR_EACH (const struct event_record, record, history->records) {
        struct elf_file *file = real_loaded_file(history, record);
        int needed = file && !has_prefix(file->path, directory_of(choice->chosen->path))
                         ? driver_release_for(file)
                         : 0;
        if (needed > driver_release(choice->first)) {
            list_add_text_once(&facts->reasons, format("%s needs a CUDA %s driver, and %s",
                                                       short_path(loaded_path(history, record)),
                                                       release_text(needed), choice->remark));
            return;
        }
    }
}

/* This makes run's own choice again, whose trials are remembered. It returns whether the process
 * got a driver that was chosen in place of another. */
static bool add_replaced_driver(struct facts *facts, const struct history *history,
                                const struct plan *plan)
{
    struct elf_file *used = loaded_library_of(history, TABLE_DRIVER);
    if (!used)
        return false;
    static struct driver_choice *choice;
    if (!choice) {
        *CACHED(choice) = choose_driver(&plan->loaded, plan->wants_compat);
        consider_installed_drivers(choice, &plan->loaded);
    }
    bool is_replaced = choice->remark && choice->chosen && choice->chosen != choice->first &&
                       choice->chosen->file == used;
    if (is_replaced && choice->is_precaution)
        add_need_of_driver(facts, history, choice);
    else if (is_replaced)
        list_add_text_once(&facts->reasons, format("It got another driver: %s", choice->remark));
    return is_replaced;
}

static void add_kernels(struct facts *facts, const struct history *history,
                        const struct event_record *record)
{
    /* Kernels that lie in no file are named by their program. */
    const char *whose = *record->file
                            ? format("of %s", short_path(record->file))
                            : format("that %s made or read while it ran", history->program);
    list_add_text_once(record->event == EVENT_REPAIRED ? &facts->repaired : &facts->refused,
                       *record->file ? record->file : format("those %s", whose));
    if (record->event == EVENT_REPAIRED)
        list_add_text_once(&facts->reasons,
                           format("The driver would have refused the kernels %s. They were %s",
                                  whose, remedy_text(record)));
}

static void add_history(struct facts *facts, const struct history *history, const struct plan *plan,
                        const struct list *added)
{
    struct list *calls[EVENT_COUNT] = {[EVENT_BRIDGED] = &facts->bridged,
                                       [EVENT_EMULATED] = &facts->emulated,
                                       [EVENT_STUB] = &facts->stubs,
                                       [EVENT_WRAPPED] = &facts->wrapped};
    bool has_other_driver = add_replaced_driver(facts, history, plan);
    FOR_EACH (const struct event_record, record, history->records) {
        if (calls[record->event])
            list_add_text_once(calls[record->event], record->name);
        if (record->event == EVENT_REPAIRED || record->event == EVENT_REFUSED ||
            record->event == EVENT_SKIPPED_IMAGE)
            add_kernels(facts, history, record);
        const struct elf_file *file = loaded_file(history, record);
        if (!file)
            continue;
        if (real_loaded_file(history, record) &&
            (file->table != TABLE_NONE || is_nvidia_name(record->name)))
            list_add_text_once(&facts->loaded, loaded_path(history, record));
        if (!add_installed_library(facts, history, record) &&
            (file->table != TABLE_DRIVER || !has_other_driver))
            add_help_in_finding(facts, history, record, added);
        add_help_in_starting(facts, history, record);
    }
}

struct facts facts_of(struct list histories, const struct plan *plan, const struct list *added)
{
    struct facts facts = {0};
    FOR_EACH (const struct history, history, histories)
        add_history(&facts, history, plan, added);
    if (facts.bridged.count)
        list_add(&facts.reasons, format("It called %s, which the shim did through the driver",
                                        some_of(&facts.bridged)));
    if (facts.emulated.count)
        list_add(&facts.reasons,
                 format("It called %s, which the shim emulated", some_of(&facts.emulated)));
    if (facts.stubs.count)
        list_add(
            &facts.reasons,
            format("It called %s, which nothing here has, and got an error in place of a crash",
                   some_of(&facts.stubs)));
    return facts;
}
