#pragma once

#include "core/evaluator/unit.h"
#include "core/formats/cpp/reader/serializations.h"
#include "core/model/front_end.h"

#include <set>

namespace rootsig::cpp {

/// The front end of a signature that C or C++ builds. Its elements are the root flags, the parameters and the samplers.
class CppSignature : public FrontEnd {
public:
    CppSignature(std::shared_ptr<const Unit> unit, Serialization serialization);

    Place placeOf(Span span) const override;
    Remarks remarksOf(const ReadSignature& signature) const override;
    bool isEditable() const override { return true; }
    bool isInStoredForm() const override { return true; }
    /// In core/formats/cpp/writer.
    Result<FileEdits> write(const ReadSignature& signature, const Step& step) const override;

    /// The model and its places, with a diagnostic for each value that is not known.
    ParsedSignature parse(Diagnostics& diagnostics);

    const Unit& unit() const { return *unit_; }
    const Serialization& serialization() const { return serialization_; }
    /// The statement that hands the description over, in the function that builds it; null for one at file scope.
    const Site* anchor() const { return anchor_; }
    /// The functions that had a part in it.
    const std::set<const code::Declaration*>& functions() const { return functions_; }
    /// The list that an element, or a place to insert one of this kind at, is in; and the index in it.
    std::pair<const ListSource*, size_t> listAt(const ElementPath& path, ElementKind kind) const;
    /// Null for the element that stands for an unknown rest.
    const ElementSource* sourceAt(const ElementPath& path) const;

    /// Where the user's code gives a value, before it names a variable or a constant. Null if it is nowhere.
    const Origin* useOf(const Value& value) const;
    /// How many of the description's values have passed through this origin's expression.
    size_t sharersOf(const Origin& origin) const;
    /// The line that an element's comment would end, in the file of its keyword; nothing if a neighbour shares it.
    std::optional<Span> lineOf(const ReadSignature& signature, const ElementPath& path) const;
    /// The subscripts that have led to an element.
    std::vector<const IndexUse*> indexUsesOf(const Value& address) const;

private:
    friend class ModelBuilder;

    void findAnchor();
    Span spanOf(const Place& place);

    std::shared_ptr<const Unit> unit_;
    Serialization serialization_;
    const Site* anchor_ = nullptr;
    std::set<const code::Declaration*> functions_;
    std::map<std::pair<const code::Expression*, const code::Declaration*>, size_t> sharers_;
    std::multimap<std::pair<const Object*, int64_t>, const IndexUse*> indexUses_;
    /// A span's upper half is an index into these.
    std::vector<SourcePtr> files_;
};

/// The enumerator that a value is, if it is one of the user's.
const Origin* enumeratorOf(const Value& value, const Unit& unit);
/// The comment that a line ends in, or that fills the line.
std::optional<Span> commentIn(std::string_view text, Span line);

} // namespace rootsig::cpp
