#pragma once

#include "core/formats/cpp/writer/builder_code.h"
#include "core/formats/cpp/writer/code_edits.h"

namespace rootsig::cpp {

/// Changes the code that gives the values of a description.
class ValueWriter {
public:
    ValueWriter(const CppSignature& signature, CodeEdits& edits)
        : signature_(signature), unit_(signature.unit()), edits_(edits) {}

    void setField(const ElementSource& element, Field field, uint32_t value);
    /// Makes a member of the record hold `text` and not `old`: where that is written, or else by an assignment.
    void set(const Operand& record, const std::string& member, const Value& old, const std::string& text);
    /// Gives a list another array, or none.
    void pointList(const ListSource& list, size_t count, const std::string& pointer);
    /// For a count, a length or an index. One that is worked out from something else is left to follow by itself.
    void adjust(const Value& old, int64_t change);
    /// Writes the arguments and items that were left out so far.
    void finish();

private:
    /// What a call or a list in braces is to gain.
    struct Additions {
        std::map<const code::Declaration*, std::string> given;
        std::set<std::span<const code::Declaration* const>::iterator> stretch;
    };

    bool isOwn(const Origin* origin) const;
    void checkHelper(const Origin& origin);
    std::optional<Place> definitionBehind(const Origin& use, bool mustBeOwn);
    void replace(const Origin& use, const std::string& text);
    bool changeFlags(const code::Expression& flags, Field field, uint32_t old, uint32_t value);
    void addLeftOut(const code::Expression& list, const Additions& additions);
    size_t otherUsesOf(std::string_view name) const;

    const CppSignature& signature_;
    const Unit& unit_;
    CodeEdits& edits_;
    std::map<const code::Expression*, Additions> additions_;
};

} // namespace rootsig::cpp
