#pragma once

#include "core/base/result.h"
#include "core/base/source_file.h"
#include "core/model/steps.h"
#include "core/model/syntax.h"

namespace rootsig {

struct FileEdits;
struct ReadSignature;

enum class DeclarationKind : uint8_t {
    File,
    Macro,
    Attribute,
    GlobalSubobject,
    LocalSubobject,
    Part,
    Function,
    Description
};

std::string_view nameOf(DeclarationKind kind);

/// One of the ways that a file names a signature.
struct Declaration {
    DeclarationKind kind = DeclarationKind::File;
    std::string name;
    Place place;

    bool isSubobject() const {
        return kind == DeclarationKind::GlobalSubobject || kind == DeclarationKind::LocalSubobject;
    }
};

/// What only the reader of one form knows of a signature: where its parts stand, and how to change them there.
class FrontEnd {
public:
    virtual ~FrontEnd() = default;

    /// For a span of the syntax tree.
    virtual Place placeOf(Span span) const = 0;
    virtual Remarks remarksOf(const ReadSignature& signature) const = 0;
    virtual bool isEditable() const { return false; }
    /// It is read as stored: root flags, parameters and then samplers, with no default written out. So steps are given
    /// to it in that order, one element at a time, and confirmed by what the result means.
    virtual bool isInStoredForm() const { return false; }
    /// The edits for a step, or why there are none. For a move, those that write the copy are enough.
    virtual Result<FileEdits> write(const ReadSignature& signature, const Step& step) const;
};

/// For a form whose spans are those of the file itself, and which is not edited.
std::shared_ptr<const FrontEnd> readOnlyFrontEnd(SourcePtr file, Remarks remarks = {});

/// A signature as a front end gives it.
struct ReadSignature {
    /// Never empty. The first is the one that holds the text, and gives the name.
    std::vector<Declaration> declarations;
    std::shared_ptr<const FrontEnd> frontEnd = {};
    ParsedSignature parsed = {};
    /// It could be read without errors, though it may break rules.
    bool wellFormed = true;

    const Signature& model() const { return parsed.model; }
    const std::string& name() const { return declarations.front().name; }
    bool isNamed(std::string_view name) const;
    bool isDeclaredAs(DeclarationKind kind) const;
    /// The name that a compiled library would know it by; empty if it is no subobject.
    std::string_view subobjectName() const;
    /// The words of the comments beside elements.
    Remarks remarks() const { return frontEnd->remarksOf(*this); }
    /// The field's value if it is written, else the element's keyword, else the declaration.
    Place placeOf(const std::optional<ElementPath>& path, std::optional<Field> field = {}) const;
};

} // namespace rootsig
