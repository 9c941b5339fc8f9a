#include "core/text/dialect_comment.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/text/lexer.h"

namespace rootsig {
namespace {

constexpr std::string_view marker = "rootsig:";

std::string_view settingsOf(std::string_view comment) {
    return trimmed(commentBody(comment).substr(marker.size()));
}

/// Sets one `key=value`; false if either is unknown.
bool applySetting(std::string_view key, std::string_view value, DialectChoice& choice) {
    if (equalsIgnoringCase(key, "version"))
        return (choice.version = versionNamed(value)).has_value();
    return equalsIgnoringCase(key, "compiler") && (choice.compiler = compilerNamed(value)).has_value();
}

DialectChoice readSettings(const Place& place, Diagnostics& diagnostics) {
    const auto isSeparator = [](char c) { return isSpace(c) || c == '=' || c == ','; };
    std::string_view rest = settingsOf(place.span.of(place.file->content()));
    const auto nextWord = [&] {
        const size_t end = skipWhile(rest, 0, [&](char c) { return !isSeparator(c); });
        const std::string_view word = rest.substr(0, end);
        rest.remove_prefix(skipWhile(rest, end, isSeparator));
        return word;
    };
    DialectChoice choice;
    while (!rest.empty()) {
        const std::string_view key = nextWord();
        const std::string_view value = nextWord();
        if (!applySetting(key, value, choice))
            diagnostics.add(Rule::DialectComment, place,
                            formatted("{} is no setting; write version=1.0, 1.1 or 1.2, or compiler=dxc or clang",
                                      inQuotes(formatted("{}={}", key, value))));
    }
    return choice;
}

} // namespace

bool isDialectComment(std::string_view comment) {
    if (!equalsIgnoringCase(commentBody(comment).substr(0, marker.size()), marker))
        return false;
    // "// RootSig: the forward pass" is prose. Settings start with a word and '='.
    const std::string_view settings = settingsOf(comment);
    const size_t keyEnd = skipWhile(settings, 0, isWordCharacter);
    const std::string_view key = settings.substr(0, keyEnd);
    return trimmed(settings.substr(keyEnd)).starts_with('=') || equalsIgnoringCase(key, "version") ||
           equalsIgnoringCase(key, "compiler");
}

std::optional<DialectComment> findDialectComment(const SourcePtr& file, std::span<const Span> comments,
                                                 Diagnostics& diagnostics) {
    std::optional<DialectComment> found;
    for (const Span comment : comments) {
        if (!isDialectComment(comment.of(file->content())))
            continue;
        const Place place{file, comment};
        if (found)
            diagnostics
                .add(Rule::DialectComment, place, "a signature has one rootsig: comment; merge this into the first")
                .related = {{found->place, "the first is here"}};
        else
            found = {place, readSettings(place, diagnostics)};
    }
    return found;
}

std::string spellDialectComment(Dialect dialect, std::optional<Compiler> usualCompiler) {
    std::string settings;
    if (dialect.version != Dialect{}.version)
        settings += formatted(" version={}", nameOf(dialect.version));
    if (dialect.compiler != defaultCompiler(dialect.version) ||
        (dialect.version != Version::V1_2 && dialect.compiler != usualCompiler.value_or(dialect.compiler)))
        settings += formatted(" compiler={}", nameOf(dialect.compiler));
    return settings.empty() ? settings : formatted("// {}{}", marker, settings);
}

} // namespace rootsig
