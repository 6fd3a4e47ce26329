shaderlabc_test(manifest PORTABLE USES base manifest)
