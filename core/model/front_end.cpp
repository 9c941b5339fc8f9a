#include "core/model/front_end.h"

#include "core/base/text_edit.h"

#include <algorithm>

namespace rootsig {
namespace {

class ReadOnlyFrontEnd : public FrontEnd {
public:
    ReadOnlyFrontEnd(SourcePtr file, Remarks remarks) : file_(std::move(file)), remarks_(std::move(remarks)) {}

    Place placeOf(Span span) const override {
        const size_t size = file_->content().size();
        return {file_, {std::min(span.begin, size), std::min(span.end, size)}};
    }
    Remarks remarksOf(const ReadSignature& /*signature*/) const override { return remarks_; }

private:
    SourcePtr file_;
    Remarks remarks_;
};

} // namespace

std::string_view nameOf(DeclarationKind kind) {
    constexpr std::string_view names[]{"file",  "macro", "attribute", "global",
                                       "local", "part",  "function",  "description"};
    return names[static_cast<size_t>(kind)];
}

Result<FileEdits> FrontEnd::write(const ReadSignature& /*signature*/, const Step& /*step*/) const {
    return failure("a signature in this form cannot be edited; export it as text first");
}

std::shared_ptr<const FrontEnd> readOnlyFrontEnd(SourcePtr file, Remarks remarks) {
    return std::make_shared<ReadOnlyFrontEnd>(std::move(file), std::move(remarks));
}

std::string_view ReadSignature::subobjectName() const {
    for (const Declaration& declaration : declarations)
        if (declaration.isSubobject())
            return declaration.name;
    return {};
}

bool ReadSignature::isNamed(std::string_view name) const {
    return std::ranges::find(declarations, name, &Declaration::name) != declarations.end();
}

bool ReadSignature::isDeclaredAs(DeclarationKind kind) const {
    return std::ranges::find(declarations, kind, &Declaration::kind) != declarations.end();
}

Place ReadSignature::placeOf(const std::optional<ElementPath>& path, std::optional<Field> field) const {
    if (!path)
        return declarations.front().place;
    const ElementSyntax& node = nodeAt(parsed.syntax, *path);
    const ArgumentSyntax* argument = field ? node.argument(*field) : nullptr;
    return frontEnd->placeOf(argument ? argument->value : node.keyword);
}

} // namespace rootsig
