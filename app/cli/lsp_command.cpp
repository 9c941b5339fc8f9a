#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/standard_streams.h"
#include "core/base/files.h"
#include "core/lsp/server.h"

namespace rootsig::cli {

Status runLsp(const Invocation& invocation) {
    if (!invocation.operands.empty())
        return trouble("lsp takes no file; an editor starts it, and names the files");
    // A client that no longer reads has closed the input too, which ends the server.
    const auto write = [](std::string_view bytes) { static_cast<void>(writeStream(stdout, bytes)); };
    return lsp::serve(invocation.options, readAvailableInput, write) ? Status::Success : Status::InputErrors;
}

} // namespace rootsig::cli
