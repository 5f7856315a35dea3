/* Loops over arrays of doubles. Each sums in a fixed order, so every processor gives the same bits. */
#pragma once

#include <glib.h>

/* Compiles a function a second time for processors with 256-bit vectors and fused multiply-add.
 * ThreadSanitizer cannot run the loader's choice between the two. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define GAIN_HOT __attribute__ ((target_clones ("fma", "default")))
#else
#define GAIN_HOT
#endif

/* to += factor · a */
void gain_vector_add_scaled (double *to, double factor, const double *a, gsize length);
/* to += factor · |a| */
void gain_vector_add_magnitude (double *to, double factor, const double *a, gsize length);
/* to += factor · a · b */
void gain_vector_add_product (double *to, double factor, const double *a, const double *b, gsize length);
/* to += factor · |a · b| */
void
gain_vector_add_product_magnitude (double *to, double factor, const double *a, const double *b, gsize length);
/* to = a_factor · a + b_factor · b, where @to may be either */
void gain_vector_blend (
    double *to, double a_factor, const double *a, double b_factor, const double *b, gsize length);
/* Σ (a · b)² */
double gain_vector_weighted_square (const double *a, const double *b, gsize length);
/* Σ |a| */
double gain_vector_mass (const double *a, gsize length);
double gain_vector_dot (const double *a, const double *b, gsize length);
/* max |a| */
double gain_vector_peak (const double *a, gsize length);
/* max |a · b| */
double gain_vector_peak_product (const double *a, const double *b, gsize length);
/* The largest of |a| + b, whose sum goes to @sum. */
double gain_vector_peak_sum (const double *a, const double *b, gsize length, double *sum);
