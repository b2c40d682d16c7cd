#include "debug_info.h"

#include <dwarf.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/table.h"

struct debug_info {
    LIST(Dwarf_Die) units;
    struct table prototypes; /* by kernel */
    marker_list markers;
};

static pthread_mutex_t libdw_lock = PTHREAD_MUTEX_INITIALIZER;

static void read_prototypes(struct debug_info *info, Dwarf_Die *unit)
{
    static const char prefix[] = "lc_prototype_";
    Dwarf_Die entry;
    for (int end = dwarf_child(unit, &entry); !end; end = dwarf_siblingof(&entry, &entry)) {
        const char *name = dwarf_tag(&entry) == DW_TAG_typedef ? dwarf_diename(&entry) : NULL;
        if (name && starts_with(name, prefix) && !find_prototype(info, name + strlen(prefix)))
            store(&info->prototypes, name + strlen(prefix), read_type_of(&entry)->target);
    }
}

/* 0 if it was optimised away. */
static uint64_t fixed_address_of(Dwarf_Die *variable)
{
    Dwarf_Attribute location, indexed;
    Dwarf_Op *steps;
    size_t count;
    Dwarf_Addr address = 0;
    if (dwarf_getlocation(dwarf_attr(variable, DW_AT_location, &location), &steps, &count) != 0 ||
        count != 1)
        return 0;
    if (steps->atom == DW_OP_addrx && dwarf_getlocation_attr(&location, steps, &indexed) == 0)
        dwarf_formaddr(&indexed, &address);
    return steps->atom == DW_OP_addr ? steps->number : address;
}

static void read_markers(struct debug_info *info, Dwarf_Die *scope, const char *kernel)
{
    static const char prefix[] = "lc_body_";
    Dwarf_Die entry;
    for (int end = dwarf_child(scope, &entry); !end; end = dwarf_siblingof(&entry, &entry)) {
        const int tag = dwarf_tag(&entry);
        const char *name =
            tag == DW_TAG_subprogram || tag == DW_TAG_variable ? dwarf_diename(&entry) : NULL;
        if (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block)
            read_markers(info, &entry,
                         name && starts_with(name, prefix) ? name + strlen(prefix) : kernel);
        else if (equal(name, "lc_element") && fixed_address_of(&entry))
            PUSH(info->markers,
                 (struct marker){fixed_address_of(&entry), read_type_of(&entry)->target, kernel});
    }
}

variable_list find_external_variables(struct debug_info *info)
{
    variable_list variables = {0};
    pthread_mutex_lock(&libdw_lock);
    EACH (unit, info->units) {
        Dwarf_Die entry;
        for (int end = dwarf_child(unit, &entry); !end; end = dwarf_siblingof(&entry, &entry))
            if (dwarf_tag(&entry) == DW_TAG_variable && dwarf_hasattr(&entry, DW_AT_declaration))
                PUSH(variables,
                     (struct member){.name = dwarf_diename(&entry), .type = read_type_of(&entry)});
    }
    pthread_mutex_unlock(&libdw_lock);
    return variables;
}

marker_list find_markers(const struct debug_info *info)
{
    return info->markers;
}

struct debug_info *read_debug_info(const char *path)
{
    pthread_mutex_lock(&libdw_lock);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    Dwarf *dwarf = dwarf_begin(descriptor, DWARF_C_READ);
    close(descriptor); /* the file stays mapped */

    struct debug_info *info = dwarf ? allocate(sizeof *info) : NULL;
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL;
         info && dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
        PUSH(info->units, unit);
        read_prototypes(info, &unit);
        read_markers(info, &unit, NULL);
    }
    pthread_mutex_unlock(&libdw_lock);
    return info;
}

const struct type *find_prototype(const struct debug_info *info, const char *kernel)
{
    return look_up(&info->prototypes, kernel);
}

/* Code that the linker dropped keeps its debug information, at addresses from 0 or 1 up. */
static bool covers(Dwarf_Die *entry, uint64_t address)
{
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
        if (start > 1 && (start & ~UINT64_C(1)) <= address && address < end)
            return true;
    return false;
}

static Dwarf_Die *unit_at(struct debug_info *info, uint64_t address)
{
    EACH (unit, info->units)
        if (covers(unit, address))
            return unit;
    return NULL;
}

static bool is_intrinsics_header(const char *file)
{
    return file && starts_with(name_of(file), "arm_") &&
           ends_with(directory_of(file), "/include") &&
           (strstr(file, "/gcc") || strstr(file, "/clang"));
}

/* `place` starts at the instruction's line, and moves out to each inlined function's call. */
static void add_frames(frame_list *frames, Dwarf_Die *scope, uint64_t address, Dwarf_Files *files,
                       struct frame *place)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (covers(&child, address)) {
            add_frames(frames, &child, address, files, place);
            break;
        }
    }
    const bool is_inlined = dwarf_tag(scope) == DW_TAG_inlined_subroutine;
    if (!is_inlined && dwarf_tag(scope) != DW_TAG_subprogram)
        return;
    if (!is_inlined || !is_intrinsics_header(place->file))
        PUSH(*frames,
             (struct frame){dwarf_diename(scope), place->line ? place->file : NULL, place->line});
    if (is_inlined) {
        place->file = dwarf_filesrc(files, number_attribute(scope, DW_AT_call_file), NULL, NULL);
        place->line = (int)number_attribute(scope, DW_AT_call_line);
    }
}

frame_list find_frames(struct debug_info *info, uint64_t address)
{
    frame_list frames = {0};
    pthread_mutex_lock(&libdw_lock);
    Dwarf_Die *unit = unit_at(info, address);
    Dwarf_Line *entry = unit ? dwarf_getsrc_die(unit, address) : NULL;
    Dwarf_Files *files;
    if (entry && dwarf_getsrcfiles(unit, &files, NULL) == 0) {
        struct frame place = {.file = dwarf_linesrc(entry, NULL, NULL)};
        dwarf_lineno(entry, &place.line);
        add_frames(&frames, unit, address, files, &place);
        if (frames.count == 0 && place.line)
            PUSH(frames, place); /* assembly */
    }
    pthread_mutex_unlock(&libdw_lock);
    return frames;
}

static uint64_t hash_line(const char *file, uint64_t number)
{
    return hash_pair(hash_text(file ? name_of(file) : ""), number);
}

static void mark_functions(mark_list *marks, Dwarf_Die *scope, Dwarf_Files *files)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        const int tag = dwarf_tag(&child);
        const bool is_function = tag == DW_TAG_inlined_subroutine || tag == DW_TAG_subprogram;
        Dwarf_Addr base, start, stop;
        for (ptrdiff_t at = 0;
             is_function && (at = dwarf_ranges(&child, at, &base, &start, &stop)) > 0;) {
            const char *name = dwarf_diename(&child);
            const uint64_t function = hash_text(name ? name : ""),
                           call =
                               tag == DW_TAG_subprogram
                                   ? 0
                                   : hash_line(dwarf_filesrc(
                                                   files, number_attribute(&child, DW_AT_call_file),
                                                   NULL, NULL),
                                               number_attribute(&child, DW_AT_call_line));
            if (start > 1 && stop > start) {
                PUSH(*marks, (struct mark){start, function, .line = call});
                PUSH(*marks, (struct mark){stop - 1, ~function, .line = call});
            }
        }
        mark_functions(marks, &child, files);
    }
}

static void mark_lines(mark_list *marks, Dwarf_Die *unit)
{
    Dwarf_Lines *lines;
    size_t count = 0;
    dwarf_getsrclines(unit, &lines, &count);
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *line = dwarf_onesrcline(lines, i);
        Dwarf_Addr address = 0;
        int number = 0;
        bool is_end = false;
        dwarf_lineaddr(line, &address);
        dwarf_lineno(line, &number);
        dwarf_lineendsequence(line, &is_end);
        if (!is_end)
            PUSH(*marks, (struct mark){address, .line = hash_line(dwarf_linesrc(line, NULL, NULL),
                                                                  (uint64_t)number)});
    }
}

static bool has_code_in(Dwarf_Die *unit, range_list code)
{
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(unit, at, &base, &start, &end)) > 0;)
        if (is_within(code, (struct range){start, start + 1}))
            return true;
    return false;
}

static int compare_marks(const void *a, const void *b)
{
    const struct mark *x = a, *y = b;
    if (x->address != y->address)
        return x->address < y->address ? -1 : 1;
    return (x->order > y->order) - (x->order < y->order);
}

mark_list read_marks(struct debug_info *info, range_list code)
{
    mark_list marks = {0};
    pthread_mutex_lock(&libdw_lock);
    EACH (unit, info->units) {
        Dwarf_Files *files;
        if (!has_code_in(unit, code) || dwarf_getsrcfiles(unit, &files, NULL) != 0)
            continue;
        mark_functions(&marks, unit, files);
        mark_lines(&marks, unit);
    }
    pthread_mutex_unlock(&libdw_lock);
    EACH (mark, marks)
        mark->order = (size_t)(mark - marks.items);
    SORT(marks, compare_marks);
    return marks;
}
