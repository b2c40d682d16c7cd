#include "revise.h"

#include <string.h>

/* "out NAME TYPE WIDTH ROWS" */
enum { WORDS_BEFORE_ELEMENTS = 5 };

/* Goes once through the old text, copying or passing over it. */
struct editor {
    text old;
    size_t at;
    text new;
    const char *line_break;
};

static struct span piece_from(const struct editor *editor, size_t from)
{
    return next_piece(editor->old.items, (struct span){from, editor->old.count});
}

static bool is_comment(const struct editor *editor, struct span piece)
{
    return piece.start < piece.end && editor->old.items[piece.start] == '#';
}

static struct span word_from(const struct editor *editor, size_t from)
{
    struct span piece = piece_from(editor, from);
    while (is_comment(editor, piece))
        piece = piece_from(editor, piece.end);
    return piece;
}

static void copy_to(struct editor *editor, size_t end)
{
    if (end <= editor->at)
        return;
    append_bytes(&editor->new, editor->old.items + editor->at, end - editor->at);
    editor->at = end;
}

/* The next piece if it stands on the same line, or else an empty span. */
static struct span piece_on_line(const struct editor *editor, size_t from)
{
    const struct span next = piece_from(editor, from);
    for (size_t i = from; i < next.start; i++)
        if (editor->old.items[i] == '\n' || editor->old.items[i] == '\r')
            return (struct span){from, from};
    return next;
}

/* A comment on the same line speaks of what ends there. */
static size_t past_comment(const struct editor *editor, size_t end)
{
    const struct span next = piece_on_line(editor, end);
    return is_comment(editor, next) ? next.end : end;
}

static void copy_through(struct editor *editor, size_t end)
{
    copy_to(editor, past_comment(editor, end));
}

static void insert(struct editor *editor, const char *lines)
{
    for (const char *c = lines; *c; c++)
        append_bytes(&editor->new, *c == '\n' ? editor->line_break : c,
                     *c == '\n' ? strlen(editor->line_break) : 1);
}

static void replace(struct editor *editor, struct span word, const char *with)
{
    copy_to(editor, word.start);
    insert(editor, with);
    editor->at = word.end;
}

/* Passes over the words up to `end` with the blanks before them, and keeps the comments. Returns
 * how many there were. */
static size_t remove_words(struct editor *editor, size_t end)
{
    size_t comments = 0;
    for (struct span piece; (piece = piece_from(editor, editor->at)).start < end;) {
        const bool is_kept = is_comment(editor, piece) &&
                             !memchr(editor->old.items + piece.start, 0, piece.end - piece.start);
        if (is_kept) {
            insert(editor, comments++ ? "\n" : "\n\n");
            editor->at = piece.start;
            copy_to(editor, piece.end);
        }
        editor->at = piece.end;
    }
    return comments;
}

/* A word must not be left on the line of a comment that went before it. */
static void end_line(struct editor *editor)
{
    const struct span next = piece_on_line(editor, editor->at);
    if (next.start < next.end)
        insert(editor, "\n");
}

const struct values *find_alike(values_list list, const struct values *like)
{
    EACH (values, list)
        if (values->which == like->which && equal(values->name, like->name) &&
            values->type == like->type && values->width == like->width &&
            values->rows == like->rows)
            return values;
    return NULL;
}

static void revise_elements(struct editor *editor, struct span span, const struct values *old,
                            const struct values *now)
{
    struct span word = {span.start, span.start};
    for (size_t i = 0; i < WORDS_BEFORE_ELEMENTS; i++)
        word = word_from(editor, word.end);
    for (size_t i = 0; i < old->width * old->rows; i++) {
        word = word_from(editor, word.end);
        const uint64_t was = lc_load(old->type, old->bytes, i);
        const uint64_t is = lc_load(old->type, now->bytes, i);
        if (was != is && !(lc_is_nan(old->type, was) && lc_is_nan(old->type, is)))
            replace(editor, word, golden_element_text(old->type, is));
    }
    copy_through(editor, span.end);
}

/* Those from number `first` on, up to the next that the old case has. */
static void insert_new_values(struct editor *editor, const struct golden_case *old,
                              const struct golden_case *now, size_t first)
{
    for (size_t i = first; i < now->values.count && !find_alike(old->values, &now->values.items[i]);
         i++)
        insert(editor, golden_values_text(&now->values.items[i]));
}

static void revise_case(struct editor *editor, const struct golden_case *old,
                        const struct golden_case *now)
{
    copy_through(editor, old->params_end);
    EACH (param, now->params)
        if (!find_setting(old->params, param->name))
            insert(editor, golden_param_text(param));
    insert_new_values(editor, old, now, 0);

    for (size_t i = 0; i < old->values.count; i++) {
        const struct values *was = &old->values.items[i], *is = find_alike(now->values, was);
        const struct span span = old->value_spans.items[i];
        if (!is) {
            remove_words(editor, span.end);
            end_line(editor);
            continue;
        }
        revise_elements(editor, span, was, is);
        if (find_alike(old->values, was) == was)
            insert_new_values(editor, old, now, (size_t)(is - now->values.items) + 1);
    }
}

static void drop_case(struct editor *editor, const struct golden_case *old)
{
    if (remove_words(editor, past_comment(editor, old->span.end)))
        insert(editor, "\n# (a case was dropped here)");
    end_line(editor);
}

/* What stands between two cases, other than comments, is an 'end' too early or a stray word. */
static void remove_strays(struct editor *editor, size_t end)
{
    size_t last = 0;
    for (struct span word = word_from(editor, editor->at); word.start < end;
         word = word_from(editor, word.end))
        last = word.end;
    if (last) {
        remove_words(editor, last);
        end_line(editor);
    }
}

static void revise_header(struct editor *editor, const struct revision *revision)
{
    const struct golden_file *old = revision->old;
    if (!old->name.end) {
        insert(editor, format("lanecheck-golden 1\nkernel %s", golden_name_text(revision->kernel)));
        end_line(editor);
        return;
    }
    if (!equal(old->kernel, revision->kernel))
        replace(editor, old->name, golden_name_text(revision->kernel));
    copy_through(editor, old->name.end);
}

static void revise_end(struct editor *editor, const struct revision *revision)
{
    size_t count = revision->added.count;
    EACH (kept, revision->kept)
        count += *kept != NULL;
    const struct span end = revision->old->end;
    remove_strays(editor, end.end ? end.start : editor->old.count);
    for (struct span piece; !end.end && is_comment(editor, piece = piece_from(editor, editor->at));)
        copy_to(editor, piece.end);
    EACH (added, revision->added)
        insert(editor, golden_case_text(added));
    if (!end.end) {
        insert(editor, format("\n\nend %zu\n", count));
        return;
    }
    const struct span number = word_from(editor, word_from(editor, end.start).end);
    replace(editor, number, format("%zu", count));
    copy_to(editor, editor->old.count);
}

static struct editor start_editing(const text *contents)
{
    const char *first = memchr(contents->items, '\n', contents->count);
    const bool has_returns = first && first > contents->items && first[-1] == '\r';
    return (struct editor){.old = *contents, .line_break = has_returns ? "\r\n" : "\n"};
}

static text name_writer(const text *contents, const char *writer)
{
    struct golden_file file = {0};
    parse_golden(contents->items, contents->count, &file);
    struct editor editor = start_editing(contents);
    if (file.writer) {
        replace(&editor, file.writer_comment, writer ? format(WRITER_COMMENT "%s", writer) : "");
    } else if (writer) {
        copy_through(&editor, file.name.end);
        insert(&editor, format("\n" WRITER_COMMENT "%s", writer));
        end_line(&editor);
    }
    copy_to(&editor, contents->count);
    return editor.new;
}

text revise_golden(const struct revision *revision)
{
    struct editor editor = start_editing(revision->contents);
    revise_header(&editor, revision);
    for (size_t i = 0; i < revision->old->cases.count; i++) {
        const struct golden_case *old = &revision->old->cases.items[i];
        remove_strays(&editor, old->span.start);
        if (revision->kept.items[i])
            revise_case(&editor, old, revision->kept.items[i]);
        else
            drop_case(&editor, old);
    }
    revise_end(&editor, revision);
    const bool is_same = editor.new.count == revision->contents->count &&
                         memcmp(editor.new.items, revision->contents->items, editor.new.count) == 0;
    return is_same ? (text){0} : name_writer(&editor.new, revision->writer);
}
