set(other_systems posix windows)
list(REMOVE_ITEM other_systems ${SHADERLABC_SYSTEM})
shaderlabc_test(os PORTABLE USES os support WITHOUT ${other_systems})
