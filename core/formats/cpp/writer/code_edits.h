#pragma once

#include "core/base/text_edit.h"
#include "core/evaluator/unit.h"

namespace rootsig::cpp {

/// Why a step cannot be written. Ends the step.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

using Texts = std::vector<std::string>;

/// Changes to code that keep its indentation, line ends and comments.
class CodeEdits {
public:
    explicit CodeEdits(const Unit& unit) : unit_(unit) {}

    /// Refuses tokens that are not written out in one piece.
    Place placeOf(code::Tokens tokens) const;
    std::string textOf(code::Tokens tokens) const;

    void replace(const Place& place, std::string text);
    void replace(code::Tokens tokens, std::string text) { replace(placeOf(tokens), std::move(text)); }
    /// The text with the edits that lie in it, which are then no longer made.
    std::string takeEdited(const Place& place);
    bool isRemoved(const PpToken& token) const;
    bool isEmpty() const {
        return std::ranges::all_of(files_, [](const FileEdits& file) { return file.edits.empty(); });
    }
    void caution(std::string sentence);
    /// Goes back to an earlier copy.
    void restore(CodeEdits earlier) { files_ = std::move(earlier.files_); }

    /// With the comment that ends its line.
    Place extentOf(const code::Statement& statement) const;
    void insertStatements(const code::Statement& neighbour, bool after, const Texts& statements);
    void replaceStatement(const code::Statement& statement, const Texts& statements);
    void removeStatement(const code::Statement& statement);

    /// In a list with commas, which must not be empty.
    void insertItem(std::span<const code::Tokens> items, size_t index, const std::string& text,
                    std::string_view remark = {});
    void removeItems(std::span<const code::Tokens> items, size_t index, size_t count = 1);
    /// Gives each item the text, and the comment, of the one that `sources` names for it.
    void reorder(std::span<const code::Tokens> items, std::span<const size_t> sources);

    FileEdits finish();

private:
    TextEdits& editsIn(const SourcePtr& file);
    Place endOf(code::Tokens tokens) const;
    Place startOf(code::Tokens tokens) const;
    /// From the end of an item to the end of its line, if there is only a comma or a comment.
    std::optional<Place> restOfLine(const Place& end) const;

    const Unit& unit_;
    /// By file, in the order in which they were first changed.
    std::vector<FileEdits> files_;
    Texts cautions_;
};

std::vector<code::Tokens> itemsOf(const code::Expression& list);

} // namespace rootsig::cpp
