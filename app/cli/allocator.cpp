/// Read by jemalloc, where it is linked. Huge pages save most page faults, and large blocks are kept for the next file.
const char* malloc_conf = "thp:always,oversize_threshold:0"; // NOLINT(readability-identifier-naming)
