/* With this in place of the real one, the preprocessor shows only the intrinsics that a source
 * uses. */
