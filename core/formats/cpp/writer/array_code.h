#pragma once

#include "core/formats/cpp/writer/value_writer.h"

namespace rootsig::cpp {

/// The array, vector or lone variable that a list's elements are in. Slots count from its start, which for the
/// ranges of several tables is not the list's.
class ArrayCode : public BuilderCode {
public:
    /// What a slot becomes; nothing for one that goes.
    using Renumbering = std::function<std::optional<size_t>(size_t slot)>;

    ArrayCode(const CppSignature& signature, const ListSource& list, CodeEdits& edits, ValueWriter& values);

    /// The slot of the list's first element.
    size_t first() const { return first_; }
    /// Nothing for a vector, or an array whose length is not known.
    std::optional<size_t> length() const { return length_; }
    Operand slot(size_t index) const { return Operand::place(list_.type, start_ + index * list_.type->size()); }
    const Type& recordType() const { return *recordType_; }
    bool isLoneVariable() const { return object().type == recordType_ && object().name; }
    /// The list in braces that initializes it item by item; null if there is none.
    const code::Expression* initializer() const;
    /// A subscript in one of the slot's own statements; null if there is none.
    const IndexUse* subscriptOf(size_t index) const;
    /// The enumeration whose values are its indices; null if there is none.
    const code::Declaration* enumeration() const { return enumeration_; }

    /// Changes the literals by which it is indexed. A pointer to the list stays at its first slot.
    void renumber(const Renumbering& renumbering);
    /// Changes its declared length, if it needs to for this many more slots.
    void resize(int64_t change);
    void insertEnumerator(size_t index, const std::string& name);
    void removeEnumerator(size_t index);
    void reorderEnumerators(std::span<const size_t> sources, size_t firstIndex);
    /// Where its name stands in the rest of its block, but in what is being removed.
    std::vector<const PpToken*> mentions() const;

private:
    /// Each with its value, as far as literals tell it.
    std::vector<std::optional<size_t>> enumeratorValues() const;
    size_t positionOf(size_t value) const;
    void shiftEnumerators(size_t fromValue, int64_t change);
    std::vector<const IndexUse*> indexUses() const;

    const CppSignature& signature_;
    const ListSource& list_;
    CodeEdits& edits_;
    ValueWriter& values_;
    const Type* recordType_ = nullptr;
    Value start_;
    size_t first_ = 0;
    std::optional<size_t> length_;
    const code::Declaration* enumeration_ = nullptr;
};

} // namespace rootsig::cpp
