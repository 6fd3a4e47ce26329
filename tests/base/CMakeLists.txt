shaderlabc_test(base PORTABLE USES base LIBRARIES Threads::Threads)
