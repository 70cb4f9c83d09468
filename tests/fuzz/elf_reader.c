/* Every question that the ELF reader answers. The input is on the heap, not mapped, so that the
 * sanitizer sees a read of one byte past its end. */
#include "fuzz.h"
#include "image/imports.h"
#include "image/sections.h"

static bool is_within(const struct object *object, const void *bytes, size_t size)
{
    return object_holds(object, (uintptr_t)bytes - (uintptr_t)object->image, size);
}

static void check_string(const struct object *object, const char *string)
{
    REQUIRE(!string || !*string || is_within(object, string, strlen(string) + 1));
}

static const char *check_import(const struct imported_symbol *symbol, void *object)
{
    REQUIRE(symbol->name);
    check_string(object, symbol->name);
    check_string(object, symbol->version);
    REQUIRE(!symbol->version || !*symbol->version || object_needs_version(object, symbol->version));
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct object object;
    bool is_loadable = !object_from_image(&object, data, size);
    if (object_parse(&object, data, size) != OBJECT_SOUND) {
        REQUIRE(!is_loadable);
        return 0;
    }
    check_string(&object, object_string(&object, DT_SONAME));
    check_string(&object, object_string(&object, DT_RUNPATH));
    object_needs_library(&object, "libcudart.so.11.0");
    object_defines_version(&object, "libcudart.so.12");
    object_each_import(&object, check_import, &object);
    const ElfW(Sym) *symbol = object_symbol(&object, "cudaGetExportTable");
    REQUIRE(!symbol || is_within(&object, symbol, sizeof *symbol));
    struct section section = object_section(&object, ".text");
    REQUIRE(section.bytes ? is_within(&object, section.bytes, section.size) : !section.size);
    return 0;
}
