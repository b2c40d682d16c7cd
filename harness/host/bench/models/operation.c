#include "operation.h"

#include <string.h>

void add_read(struct operation *operation, struct register_read read)
{
    if (operation->read_count < MAX_READS)
        operation->reads[operation->read_count++] = read;
}

void add_write(struct operation *operation, struct register_write write)
{
    if (operation->write_count < MAX_WRITES)
        operation->writes[operation->write_count++] = write;
}

bool is_listed(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}
