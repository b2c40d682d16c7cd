#include "bench.h"
int bench_command(const struct request *r)
{
    (void)r;
    die("not yet");
}
