#include "core/fix/includers.h"

#include "core/analysis/file_names.h"
#include "core/analysis/folder_scan.h"
#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/base/strings.h"

namespace rootsig {

IncludedNames::IncludedNames(const std::vector<std::string>& paths) {
    std::set<std::string> folders;
    for (const std::string& path : paths)
        folders.emplace(folderOf(absolutePath(path)));
    for (const std::string& folder : folders) {
        std::error_code error;
        for (std::filesystem::directory_iterator entry(toPath(folder), error), end; !error && entry != end;
             entry.increment(error)) {
            const std::string path = fromPath(entry->path());
            if (!mayHoldSignatureText(path) || !isRegularFile(path))
                continue;
            if (const Result<DecodedText> decoded = readFile(path).and_then(decodeText))
                addIncludesOf(decoded->text);
        }
    }
}

void IncludedNames::addIncludesOf(std::string_view text) {
    constexpr std::string_view keyword = "include";
    for (size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at)) {
        at = skipWhile(text, at + keyword.size(), isBlank);
        if (at == text.size() || (text[at] != '"' && text[at] != '<'))
            continue;
        const Span name{at + 1, std::min(text.find_first_of("\">\n", at + 1), text.size())};
        // Includes may have the wrong case.
        names_.insert(lowercased(fileNameOf(name.of(text))));
        at = name.end;
    }
}

bool IncludedNames::contains(std::string_view path) const {
    return names_.contains(lowercased(fileNameOf(path)));
}

} // namespace rootsig
