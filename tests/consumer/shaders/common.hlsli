#define COMMON_RS "CBV(b0), "
