# Read inside llama.cpp's project. Its bindings force on a library of example helpers that they never load.
set(LLAMA_BUILD_COMMON OFF)
