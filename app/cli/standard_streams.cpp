#include "app/cli/standard_streams.h"

#include <array>
#include <cstdio>

#ifdef _WIN32
#include <cstdlib>
#include <fcntl.h>
#include <initializer_list>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace rootsig::cli {

void prepareStandardStreams() {
    // Output goes out in whole reports, so a buffer would only add a copy and two system calls.
    static_cast<void>(std::setvbuf(stdout, nullptr, _IONBF, 0));
#ifdef _WIN32
    for (std::FILE* stream : {stdin, stdout, stderr})
        static_cast<void>(_setmode(_fileno(stream), _O_BINARY));
    // The console belongs to the shell, and outlives us.
    static const UINT shellCodePage = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        std::atexit([] { SetConsoleOutputCP(shellCodePage); });
#endif
}

std::string readAvailableInput() {
    // Not through the stream, whose lock a waiting thread would hold when the program ends.
    constexpr unsigned most = 65536;
    std::array<char, most> bytes{};
    const auto count = read(fileno(stdin), bytes.data(), most);
    return {bytes.data(), count > 0 ? static_cast<size_t>(count) : 0};
}

} // namespace rootsig::cli
