#include <iostream>

/// The floor for a C++ program's running time: it starts the standard library and does nothing.
int main() {
    return std::cout.good() ? 0 : 1;
}
