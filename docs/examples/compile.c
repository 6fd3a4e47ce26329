/* Prints a shader's GLSL.
 *
 *   cc compile.c -I PREFIX/include -L PREFIX/lib -lshaderlabc -Wl,-rpath,PREFIX/lib -o compile
 *   ./compile shaders/rim.shader
 */
#include <shaderlabc/c_api.h>
#include <stdio.h>

int main(int count, char** words) {
  if (count != 2) {
    fputs("usage: compile FILE\n", stderr);
    return 2;
  }
  shaderlabc_compiler* compiler = shaderlabc_create("{\"targets\": [\"glsl\"], \"variants\": \"default\"}");
  shaderlabc_result* result = compiler ? shaderlabc_compile(compiler, words[1], NULL, NULL) : NULL;
  if (!result) {
    fprintf(stderr, "%s\n", shaderlabc_last_error());
    return 2;
  }

  fputs(shaderlabc_messages(result), stderr);
  const char* name = NULL;
  for (size_t index = 0; (name = shaderlabc_file_name(result, index)); ++index)
    printf("// %s\n%s", name, (const char*)shaderlabc_file(result, name, NULL));

  const int status = shaderlabc_succeeded(result) ? 0 : 1;
  shaderlabc_free(result);
  shaderlabc_destroy(compiler);
  return status;
}
