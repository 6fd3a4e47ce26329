shaderlabc_test(unitylib PORTABLE USES support unitylib)
