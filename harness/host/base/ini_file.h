/* INI files as people save them: target descriptions and lanecheck.ini. */
#ifndef HOST_INI_FILE_H
#define HOST_INI_FILE_H

#include "text.h"

struct ini_entry {
    const char *section, *key;
    strings words;     /* the value, split as a shell would */
    const char *where; /* "file:line", for messages */
};

typedef LIST(struct ini_entry) ini_entries;

/* Dies on a key that is not in `keys`, and on a `version` that is not 1. */
ini_entries read_ini_file(const char *path, strings keys);

#endif
