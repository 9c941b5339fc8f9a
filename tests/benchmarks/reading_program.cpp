#include "core/base/files.h"

#include <span>
#include <vector>

/// The floor for a program that holds its input in memory.
int main(int argc, char** argv) {
    std::vector<rootsig::Result<std::string>> files;
    for (const char* path : std::span(argv + 1, argv + argc))
        files.push_back(rootsig::readFile(path));
}
