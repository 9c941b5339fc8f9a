#pragma once

#include "core/formats/cpp/writer/array_code.h"
#include "core/formats/cpp/writer/element_code.h"

namespace rootsig::cpp {

/// Adds, removes and reorders the elements of one list, and keeps its array, indices and count in step.
class ListWriter {
public:
    /// Refuses a list that is not known to its end.
    ListWriter(const CppSignature& signature, const ListSource& list, Dialect dialect, CodeEdits& edits,
               ValueWriter& values);

    // In list_insertion.cpp.
    void insert(size_t index, const Element& element, std::string_view remark);
    void replace(size_t index, const Element& element);

    // In list_writer.cpp.
    void remove(size_t index, size_t count = 1, bool keepsCount = false);
    /// `to` is counted with the element still in its place.
    void move(size_t from, size_t to);

private:
    void removeArray(bool keepsCount);
    void removeRangesOf(const ElementSource& element);
    void moveStatements(size_t first, size_t end, size_t after);
    /// Refuses a slot that no statement sets alone.
    std::vector<const code::Statement*> statementsOf(size_t slot) const;

    void startList(const Element& element);
    void insertStatements(size_t slot, const Element& element, std::string_view remark);
    std::string enumeratedIndex(size_t slot, const code::Expression& neighbour, const std::string& enumerator);
    Texts appending(const Element& element) const;
    Texts counting(const Element& element, const code::Expression& subscript,
                   const std::vector<const Site*>& before) const;
    void makeArray(size_t slot, const Element& element);
    Texts cloneSibling(const Element& element, const std::string& index);
    /// The statement that declares a table's ranges, if it has any. Sets `ranges_` to its name.
    Texts declareRanges(const Element& element, const Site& beside, bool mustBeStatic);
    std::string freeName(const std::string& stem) const;
    std::string enumeratorFor(const Element& element, std::string_view remark) const;

    const CppSignature& signature_;
    const ListSource& list_;
    CodeEdits& edits_;
    ValueWriter& values_;
    CodeStyle style_;
    /// Nothing for a list that points nowhere.
    std::optional<ArrayCode> array_;
    std::string ranges_;
};

} // namespace rootsig::cpp
