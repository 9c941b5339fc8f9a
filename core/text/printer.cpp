#include "core/text/printer.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/text/dialect_comment.h"
#include "core/text/spelling.h"

namespace rootsig {
namespace {

std::vector<Line> linesOf(const Signature& signature, const Remarks& remarks) {
    const Signature whole = standalone(signature);
    Outline root;
    for (const Element& element : whole.elements)
        root.items.push_back(outlineOf(element, signature.dialect.compiler));
    addRemarks(root, remarks, whole.elements.size() - signature.elements.size());
    return layOut(root);
}

std::string headerOf(Dialect dialect) {
    const std::string comment = spellDialectComment(dialect);
    return comment.empty() ? comment : comment + '\n';
}

void addFlags(Outline& outline, std::string_view flags) {
    outline.barred = true;
    for (size_t begin = 0; begin < flags.size();) {
        const size_t end = std::min(flags.find('|', begin), flags.size());
        outline.items.push_back({std::string(trimmed(flags.substr(begin, end - begin)))});
        begin = end + 1;
    }
}

} // namespace

Outline outlineOf(const Element& element, Compiler compiler, std::string_view equals) {
    const ElementSpec& spec = specOf(element.kind);
    Outline outline{std::string(spec.keyword), true};
    for (const Element& range : element.ranges)
        outline.items.push_back(outlineOf(range, compiler, equals));
    for (const Field field : spec.fields) {
        if (!element.isWritten(field))
            continue;
        std::string argument = spellArgument(element.kind, field, element.get(field), compiler, equals);
        if (field == Field::RootFlags)
            addFlags(outline, argument);
        else
            outline.items.push_back({std::move(argument)});
    }
    return outline;
}

void addRemarks(Outline& root, const Remarks& remarks, size_t skipped) {
    for (const auto& [path, remark] : remarks) {
        Outline& element = root.items[path.element + skipped];
        (path.range ? element.items[*path.range] : element).beside = commentSaying(remark);
    }
}

std::string printText(const Signature& signature, const Remarks& remarks) {
    return headerOf(signature.dialect) + asBareText(linesOf(signature, remarks));
}

std::string printMacro(const Signature& signature, std::string_view name, const Remarks& remarks) {
    // An empty literal alone would not be recognised as a signature when the file is read back.
    const std::vector<Line> lines = signature.elements.empty() && signature.contextFlags == 0
                                        ? std::vector<Line>{{0, "RootFlags(0)"}}
                                        : linesOf(signature, remarks);
    return formatted("{}#define {} \\\n{}\n", headerOf(signature.dialect), identifierFrom(name),
                     asLiterals(lines, true));
}

std::optional<std::pair<ElementPath, Field>> findUnspellable(const Signature& signature) {
    std::optional<std::pair<ElementPath, Field>> found;
    forEachNode(signature.elements, [&](const Element& element, const ElementPath& path) {
        for (const Field field : specOf(element.kind).fields)
            if (!found && element.isWritten(field) &&
                !isSpellable(field, element.get(field), signature.dialect.compiler))
                found = {path, field};
    });
    return found;
}

} // namespace rootsig
