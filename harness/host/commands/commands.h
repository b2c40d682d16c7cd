/* The subcommands. Each returns the exit status. */
#pragma once

#include "../session/request.h"

int check_command(const struct request *request);
int bench_command(const struct request *request);
int golden_command(const struct request *request);
int mutate_command(const struct request *request);
int list_command(const struct request *request);
int targets_command(const struct request *request);
int doctor_command(const struct request *request);
int new_command(const struct request *request);
int debug_command(const struct request *request);
int lib_command(const struct request *request);
