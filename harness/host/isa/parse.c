/* The one reader of instructions' text. It finds what is written; semantics.c adds what it means.
 */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "access.h"
#include "semantics.h"

/* The position of the word among those that spaces separate, or -1. */
static int position_in(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (int position = 0; *words; position++) {
        const size_t own = strcspn(words, " ");
        if (own == length && memcmp(words, word, length) == 0)
            return position;
        words += own + (words[own] == ' ');
    }
    return -1;
}

static int condition_named(const char *word)
{
    return equal(word, "hs") ? CS
           : equal(word, "lo")
               ? CC
               : position_in("eq ne cs cc mi pl vs vc hi ls ge lt gt le al nv", word);
}

/* 0 if the letter names no size. */
static uint8_t bytes_named(char letter)
{
    static const char letters[] = "bhsdq";
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (uint8_t)(1 << (found - letters)) : 0;
}

static bool set_register(struct operand *operand, enum operand_kind kind, unsigned number,
                         unsigned bytes)
{
    operand->kind = kind;
    operand->number = (uint8_t)number;
    operand->span = number != ZERO_REGISTER;
    operand->bytes = operand->element_bytes = (uint8_t)bytes;
    return true;
}

static bool read_named_register(enum instruction_set set, const char *word, struct operand *operand)
{
    enum { A32_SB = 9 };
    const unsigned bytes = set == A64 && *word != 'w' ? 8 : 4;
    const int position = set == A64 ? -1 : position_in("sb sl fp ip sp lr pc", word);
    if (position >= 0)
        return set_register(operand, CORE_BANK, A32_SB + (unsigned)position, bytes);
    if (is_in_words(word, "sp wsp xzr wzr zr"))
        return set_register(operand, CORE_BANK, ends_with(word, "sp") ? A64_SP : ZERO_REGISTER,
                            bytes);
    if (equal(word, "nzcv") || starts_with(word, "apsr") || starts_with(word, "cpsr"))
        return set_register(operand, SPECIAL_BANK, FLAGS, bytes);
    if (is_in_words(word, "fpcr fpsr fpscr fpscr_nzcvqc"))
        return set_register(operand, SPECIAL_BANK, FP_STATUS, bytes);
    return set != A64 && is_in_words(word, "vpr p0") &&
           set_register(operand, SPECIAL_BANK, VPR, bytes);
}

/* What follows a register's number: ".4s", ".s", "/z" or nothing. */
static bool read_suffix(const char *suffix, struct operand *operand)
{
    operand->merges = equal(suffix, "/m");
    operand->zeroes = equal(suffix, "/z");
    operand->is_arranged = *suffix == '.';
    if (operand->is_arranged) {
        char *letter;
        const unsigned long lanes = strtoul(suffix + 1, &letter, 10);
        operand->element_bytes = bytes_named(*letter);
        operand->bytes = (uint8_t)(operand->element_bytes * (lanes ? lanes : 1));
    }
    return !*suffix || strchr("./", *suffix);
}

static bool read_numbered_register(enum instruction_set set, const char *word,
                                   struct operand *operand)
{
    if (set == A64 &&
        (is_in_words(word, "za zt0") || (starts_with(word, "za") && word[2] <= '9'))) {
        operand->is_scalable = set_register(operand, SPECIAL_BANK, ZA, 0);
        return read_suffix(word + strcspn(word, "."), operand);
    }
    const char *digits = word + 1 + starts_with(word, "pn");
    if (!isdigit((unsigned char)*digits))
        return false;
    char *suffix;
    const unsigned number = strtoul(digits, &suffix, 10) % VECTOR_REGISTERS;
    const unsigned bytes = bytes_named(*word);
    if (strchr(set == A64 ? "xw" : "r", *word)) {
        set_register(operand, CORE_BANK, number, *word == 'x' ? 8 : 4);
    } else if (set == A64 && *word == 'p') {
        set_register(operand, PREDICATE_BANK, FIRST_PREDICATE + number % PREDICATE_REGISTERS, 0);
    } else if (set == A64 && (bytes || strchr("vz", *word))) {
        set_register(operand, VECTOR_BANK, FIRST_VECTOR + number, bytes);
    } else if (set != A64 && bytes >= 4) {
        set_register(operand, VECTOR_BANK, FIRST_VECTOR + number * bytes / 4 % 64, bytes);
        operand->span = (uint8_t)(bytes / 4);
    }
    operand->is_scalable = strchr("zp", *word);
    return operand->kind && read_suffix(suffix, operand);
}

struct operand register_named(enum instruction_set set, const char *word)
{
    struct operand operand = {0};
    word = set != A64 ? word : equal(word, "fp") ? "x29" : equal(word, "lr") ? "x30" : word;
    if (!read_numbered_register(set, word, &operand) && !read_named_register(set, word, &operand))
        operand.span = 0;
    return operand;
}

/* Each of these three returns the end of what it read. */
static const char *read_number(const char *at, struct operand *operand)
{
    char *end;
    operand->kind = starts_with(at, "0x") ? ADDRESS : IMMEDIATE;
    at += *at == '#';
    operand->value = (int64_t)strtoull(at, &end, 0);
    if (*end == '.' || *end == 'e') {
        operand->kind = REAL;
        operand->real = strtod(at, &end);
    }
    return end;
}

/* `at` is after its name, where " #2" or " vl" may follow. */
static const char *read_shift(const char *at, enum shift shift, struct operand *operand)
{
    operand->has_amount = starts_with(at, " #");
    const char *end = operand->has_amount ? read_number(at + 1, operand) : at;
    operand->kind = SHIFT;
    operand->shift = starts_with(at, " vl") ? MUL_VL : shift;
    return operand->shift == MUL_VL ? at + strlen(" vl") : end;
}

static const char *read_operand(enum instruction_set set, const char *at, struct operand *operand)
{
    const size_t length = 1 + strcspn(at + 1, " ,{}[]!:-");
    if (starts_with(at + length, " <")) { /* GNU writes no 0x here, so "d8 <f>" is no register */
        operand->kind = ADDRESS;
        operand->value = (int64_t)(*at == '#' ? strtoull(at + 1, NULL, 0) : strtoull(at, NULL, 16));
        return at + length;
    }
    if (*at == '#' || isdigit((unsigned char)*at))
        return read_number(at, operand);

    char word[32] = "";
    for (size_t i = 0; i < length && i + 1 < sizeof word; i++)
        word[i] = (char)tolower((unsigned char)at[i]);
    if (read_numbered_register(set, word, operand) || read_named_register(set, word, operand)) {
        operand->name = operand->kind == SPECIAL_BANK ? intern(word) : NULL;
        return at + length;
    }
    *operand = (struct operand){0};
    const int shift =
        position_in("lsl lsr asr ror rrx msl mul vl uxtb uxth uxtw uxtx sxtb sxth sxtw sxtx", word);
    if (shift >= 0)
        return read_shift(at + length, shift, operand);
    *operand = condition_named(word) >= 0
                   ? (struct operand){.kind = CONDITION, .value = condition_named(word)}
                   : (struct operand){.kind = NAME, .name = intern(word)};
    return at + length;
}

struct reader {
    enum instruction_set set;
    const char *text;
    struct operand *items;
    size_t count;
    size_t group;     /* the first operand within the latest braces or an address's brackets */
    enum place place; /* of the next operand */
};

/* Leaves room for one that semantics.c may find to be implied. */
static void add_operand(struct reader *reader, struct operand operand)
{
    if (reader->count + 1 < MAX_OPERANDS)
        reader->items[reader->count++] = operand;
}

/* A range may wrap round: "{v30.8h-v1.8h}" implies v31 and v0. */
static void fill_range(struct reader *reader, const struct operand *last)
{
    struct operand member = reader->items[reader->count - 1];
    member.start = member.end = 0;
    while (member.span && member.kind == last->kind && reader->count + 2 < MAX_OPERANDS) {
        member.number += member.span;
        if (reader->set == A64 && member.number == FIRST_VECTOR + VECTOR_REGISTERS)
            member.number = FIRST_VECTOR;
        if (member.number == last->number || member.number >= REGISTER_LIMIT)
            break;
        add_operand(reader, member);
    }
}

static const char *read_next(struct reader *reader, const char *at)
{
    const char before = at > reader->text ? at[-1] : ' ';
    struct operand operand = {0};
    const char *end = read_operand(reader->set, at, &operand);
    operand.place = before == ':' && reader->place == OFFSET ? ALIGNMENT : reader->place;
    operand.start = (uint8_t)(at - reader->text);
    operand.end = (uint8_t)(operand.start + strcspn(at, " ,{}[]!:"));
    operand.is_negated = before == '-' && reader->place != IN_LIST;
    operand.ends_range = reader->place == IN_LIST && reader->count > reader->group &&
                         (before == '-' || at[-2] == '-');
    if (operand.ends_range)
        fill_range(reader, &operand);
    if (reader->place == STEP)
        reader->items[reader->group].is_written_back = true;
    if (reader->place == BASE)
        reader->place = OFFSET;
    add_operand(reader, operand);
    return end;
}

/* A bracket after a space opens an address. Any other picks a lane, or a slice of ZA. */
static const char *read_bracket(struct reader *reader, const char *at)
{
    if (!reader->count || at[-1] == ' ') {
        reader->place = BASE;
        reader->group = reader->count;
        return at + 1;
    }
    if (isalpha((unsigned char)at[1])) {
        reader->place = SLICE;
        return at + 1;
    }
    for (size_t i = at[-1] == '}' ? reader->group : reader->count - 1; i < reader->count; i++) {
        reader->items[i].has_lane = true;
        reader->items[i].lane = at[1] == ']' ? ALL_LANES : (uint8_t)strtoul(at + 1, NULL, 10);
    }
    at += strcspn(at, "]");
    return at + (*at == ']');
}

static size_t read_operands(enum instruction_set set, const char *text, struct operand *items)
{
    struct reader reader = {.set = set, .text = text, .items = items};
    for (const char *at = text; *at && *at != '<';) {
        if (*at == '[') {
            at = read_bracket(&reader, at);
            continue;
        }
        if (!strchr(" \t,:+-{}]!", *at)) {
            at = read_next(&reader, at);
            continue;
        }
        if (*at == '{' && reader.place != STEP)
            reader.group = reader.count;
        if (*at == '!' && reader.count)
            items[reader.place == STEP ? reader.group : reader.count - 1].is_written_back = true;
        if (strchr("{}]!", *at))
            reader.place = *at == '{'                             ? IN_LIST
                           : *at == ']' && reader.place == OFFSET ? STEP
                                                                  : BARE;
        at++;
    }
    return reader.count;
}

/* What follows a dot: the condition of "b.ne", or the types of "vcvt.f32.u32". */
static void read_types(struct instruction *instruction)
{
    const char *dot = strchr(instruction->mnemonic, '.');
    if (dot && instruction->set == A64 && condition_named(dot + 1) >= 0)
        instruction->condition = condition_named(dot + 1);
    for (size_t i = 0; dot && i < COUNT_OF(instruction->types); dot = strchr(dot + 1, '.')) {
        const char *digits = dot + 1 + strspn(dot + 1, "bfipsu");
        if (isdigit((unsigned char)*digits))
            instruction->types[i++] = (struct data_type){digits > dot + 1 ? dot[1] : 0,
                                                         (uint8_t)strtoul(digits, NULL, 10)};
    }
}

/* False if the stem cannot have this ending: an s that sets the flags and then a condition, the t
 * or e of an instruction in a VPT block, or the pattern of the block that it opens. */
static bool read_ending(struct instruction *instruction, unsigned traits, const char *ending,
                        bool has_quad)
{
    const bool is_pattern = instruction->set == T32 && !ending[strspn(ending, "te")];
    if (!*ending || (is_pattern && (traits & OPENS_BLOCK)))
        return true;
    if (is_pattern && !ending[1] && (has_quad || (traits & SETS_VPR)))
        return instruction->is_predicated = true;
    const bool has_s = *ending == 's' && (traits & TAKES_S);
    const int condition = ending[has_s] ? condition_named(ending + has_s) : ALWAYS;
    if (condition < 0 || (instruction->set == A64 && ending[has_s]))
        return false;
    instruction->condition = condition;
    instruction->implicit = has_s ? SETS_FLAGS : 0;
    return true;
}

/* Six stems also spell a shorter one with an ending. "vmovlt" moves the top lanes of a q register,
 * and with any other operands it is vmov with the condition lt. */
static bool is_false_stem(const struct instruction *instruction, const char *word, bool has_quad)
{
    if (!has_quad)
        return is_in_words(word, "vmovlt vmullt vshllt");
    if (equal(word, "vcvtt"))
        return !has_type(instruction, 'f', 16) || !has_type(instruction, 'f', 32);
    return is_in_words(word, "vcmpe vfmat") && !has_type(instruction, 'b', 16);
}

/* Takes the longest stem that leaves a possible ending. So "smlals" is smlal with an s, but "bls"
 * is b with the condition ls, since bl takes no s. */
static const struct semantics *read_stem(struct instruction *instruction)
{
    const size_t whole = strcspn(instruction->mnemonic, ".");
    const char *word = intern_bytes(instruction->mnemonic, whole);

    const bool has_quad = has_operand(instruction, is_quad);
    for (size_t length =
             whole - (instruction->set != A64 && is_false_stem(instruction, word, has_quad));
         length > 0; length--) {
        instruction->stem = length == whole ? word : intern_bytes(word, length);
        const struct semantics *semantics = find_semantics(instruction->set, instruction->stem);
        if (semantics && read_ending(instruction, semantics->traits, word + length, has_quad))
            return semantics;
    }
    instruction->stem = word;
    return NULL;
}

/* GNU writes 3.0 as "#3" for NEON, and for VFP as its eight bits: sign, exponent and fraction. */
static void read_float_immediate(const struct instruction *instruction, struct operand *operand)
{
    const int64_t bits = operand->value;
    const double magnitude = ldexp(16 + (int)(bits & 15), (int)((bits >> 4 & 7) ^ 4) - 7);
    const bool is_vfp = (instruction->encoding >> 24 & 15) == 14;
    operand->kind = REAL;
    operand->real = !is_vfp ? (double)bits : bits & 128 ? -magnitude : magnitude;
}

static void cut_comment(char *text)
{
    size_t length = strcspn(text, "@;");
    const char *slashes = strstr(text, "//");
    if (slashes && (size_t)(slashes - text) < length)
        length = (size_t)(slashes - text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
}

struct instruction parse_in_place(enum instruction_set set, uint64_t address, uint32_t encoding,
                                  char *written, struct instruction_storage *storage)
{
    cut_comment(written);
    const size_t length = strcspn(written, " \t");
    const char *text = written + length + strspn(written + length, " \t");
    struct operand *operands = storage->operands;
    struct instruction instruction = {.address = address,
                                      .mnemonic = intern_bytes(written, length),
                                      .operand_text = text,
                                      .operands = {operands, read_operands(set, text, operands)},
                                      .encoding = encoding,
                                      .set = set,
                                      .condition = ALWAYS,
                                      .bytes = set == T32 && encoding <= UINT16_MAX ? 2 : 4};
    read_types(&instruction);
    const struct semantics *semantics = read_stem(&instruction);
    if (has_type(&instruction, 'f', 0) && equal(instruction.stem, "vmov") &&
        operand_at(&instruction, 1)->kind == IMMEDIATE)
        read_float_immediate(&instruction, &operands[1]);
    apply_semantics(&instruction, semantics, storage);
    return instruction;
}

struct instruction parse_instruction(enum instruction_set set, uint64_t address, uint32_t encoding,
                                     const char *written)
{
    char *copy = format("%s", written);
    struct instruction_storage storage;
    struct instruction instruction = parse_in_place(set, address, encoding, copy, &storage);

    /* Instructions that read the same share these. */
    instruction.operand_text = intern(instruction.operand_text);
    instruction.operands.items =
        intern_bytes(storage.operands, instruction.operands.count * sizeof(struct operand));
    if (instruction.access)
        instruction.access = intern_bytes(&storage.access, sizeof storage.access);
    free(copy);
    return instruction;
}

struct listed_line parse_listed_line(char *line)
{
    static const char *const complaints[] = {"undefined", "unpredictable", "illegal", "invalid",
                                             "overflow",  "reserved",      "?",       "<"};
    char *rest;
    struct listed_line listed = {.address = strtoull(line, &rest, 16)};
    char *tab = rest > line && *rest == ':' ? strchr(rest + strspn(rest, ": \t"), '\t') : NULL;
    if (!tab || (tab[1] == '.' && !starts_with(tab + 1, ".inst")))
        return listed;
    listed.written = tab + 1;
    listed.is_doubtful = listed.is_unknown = !islower((unsigned char)*listed.written);
    for (size_t i = 0; i < COUNT_OF(complaints); i++)
        listed.is_doubtful |= strcasestr(listed.written, complaints[i]) != NULL;
    return listed;
}
