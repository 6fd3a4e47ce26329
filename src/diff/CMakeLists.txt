shaderlabc_module(diff USES base driver graph manifest rules validate)
