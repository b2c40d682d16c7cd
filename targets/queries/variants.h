/* With this header included first, the preprocessor prints a line for each kernel and variant. */
#include <lanecheck.h>

#define LC_PRAGMA(...) _Pragma(#__VA_ARGS__)
#undef LC_DEFINE_KERNEL_AS
#define LC_DEFINE_KERNEL_AS(kernel, ...) LC_PRAGMA(lc_kernel kernel)
#undef LC_DEFINE_VARIANT
#define LC_DEFINE_VARIANT(kernel, feature, variant) LC_PRAGMA(lc_variant kernel feature variant)
