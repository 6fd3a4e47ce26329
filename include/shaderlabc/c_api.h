/* The C API of the shared library. docs/c-api.md has an example and the keys of the options.
 *
 * Text is UTF-8 and ends in a zero byte. What a result returns lives until that result is freed. */
#ifndef SHADERLABC_C_API_H
#define SHADERLABC_C_API_H

/* NOLINTBEGIN: C has its own headers and its own way with names. */
#include <stddef.h>

#ifndef SHADERLABC_API
#define SHADERLABC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shaderlabc_compiler shaderlabc_compiler;
typedef struct shaderlabc_result shaderlabc_result;

/* Such as "0.1.0". */
SHADERLABC_API const char* shaderlabc_version(void);

/* Why this thread's last call to shaderlabc_create or shaderlabc_compile returned NULL. */
SHADERLABC_API const char* shaderlabc_last_error(void);

/* `options` is a JSON object, or NULL for the defaults. Returns NULL if an option makes no sense. Any number
 * of threads may use one compiler at once. */
SHADERLABC_API shaderlabc_compiler* shaderlabc_create(const char* options);
/* Its results stay valid. */
SHADERLABC_API void shaderlabc_destroy(shaderlabc_compiler* compiler);

/* A compiler reads each file once. This forgets those that have changed, and returns whether there were any.
 */
SHADERLABC_API int shaderlabc_refresh(shaderlabc_compiler* compiler);

/* Compiles `source`, or the file at `path` if that is NULL. `variants` is NULL for those that the options ask
 * for, or JSON such as [{"subShader": 0, "pass": 1, "keywords": ["FOG_EXP"]}].
 * A fault in the shader gives a result that has not succeeded. Bad arguments give NULL. */
SHADERLABC_API shaderlabc_result* shaderlabc_compile(const shaderlabc_compiler* compiler, const char* path,
                                                     const char* source, const char* variants);
SHADERLABC_API void shaderlabc_free(shaderlabc_result* result);

SHADERLABC_API int shaderlabc_succeeded(const shaderlabc_result* result);
/* As the command line prints them. */
SHADERLABC_API const char* shaderlabc_messages(const shaderlabc_result* result);
/* The same as JSON: {"diagnostics": [...]}. */
SHADERLABC_API const char* shaderlabc_diagnostics(const shaderlabc_result* result);
/* The files that were read, as a JSON array. */
SHADERLABC_API const char* shaderlabc_dependencies(const shaderlabc_result* result);
/* The text of manifest.json, or NULL after an error. */
SHADERLABC_API const char* shaderlabc_manifest(const shaderlabc_result* result);

/* The name of a program's file, as in the manifest. NULL once `index` is past the last. */
SHADERLABC_API const char* shaderlabc_file_name(const shaderlabc_result* result, size_t index);
/* Its bytes, or NULL if there is no such file. A zero byte follows them. `size` may be NULL. */
SHADERLABC_API const void* shaderlabc_file(const shaderlabc_result* result, const char* name, size_t* size);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
