/* The parts of a search, for search.c. Each returns true once the search has ended. */
#pragma once

#include "find/search.h"

struct search {
    enum table table; /* TABLE_NONE for a library that is neither driver nor runtime */
    const char *soname;
    bool is_for_program; /* whose name is then in `soname` */
    search_visitor *visit;
    void *context;
    enum source source;
    enum search_result result;
    void *offered; /* a tree of paths */
};

/* As coming from search->source. */
bool search_offer(const char *path, void *search);

/* Ends the search for want of memory. */
bool search_give_up(struct search *search);

bool search_loader_path(struct search *search);
bool search_homes(struct search *search);
bool search_program_homes(struct search *search);

/* `folder` is a pattern for the directory within a store, or empty. */
bool search_stores(struct search *search, const char *folder);
