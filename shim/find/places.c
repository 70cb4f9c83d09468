#include "find/places.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

bool search_give_up(struct search *search)
{
    search->result = SEARCH_NO_MEMORY;
    return true;
}

/* Lists overlap, and a file that was passed over should be reported once. */
static bool is_new(struct search *search, const char *path)
{
    int (*compare)(const void *, const void *) = (int (*)(const void *, const void *))strcmp;
    if (tfind(path, &search->offered, compare))
        return false;
    char *copy = strdup(path);
    if (copy && !tsearch(copy, &search->offered, compare))
        free(copy);
    return true;
}

bool search_offer(const char *path, void *context)
{
    struct search *search = context;
    if (!is_new(search, path) || !search->visit(path, search->source, search->context))
        return false;
    search->result = SEARCH_STOPPED;
    return true;
}
