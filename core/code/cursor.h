#pragma once

#include "core/code/syntax.h"

#include <optional>

namespace rootsig::code {

/// Ends the statement or declaration that it is thrown in.
struct SyntaxError {};

/// A position in a stretch of tokens.
class Cursor {
public:
    explicit Cursor(Tokens tokens = {}) : tokens_(tokens) {}

    /// An End token past the last one.
    const PpToken& peek(size_t ahead = 0) const { return atEnd(ahead) ? endToken : tokens_[at_ + ahead]; }
    bool atEnd(size_t ahead = 0) const { return at_ + ahead >= tokens_.size() && (hasMetEnd_ = true); }
    /// More tokens after these would have changed nothing so far, and would be read as by a new cursor.
    bool needsNoMore() const { return !hasMetEnd_ && !halfTaken_; }
    /// A punctuator or a keyword.
    bool at(std::string_view text, size_t ahead = 0) const { return peek(ahead).text == text; }
    bool atWord(size_t ahead = 0) const { return peek(ahead).kind == PpKind::Identifier; }
    /// The token is the first on its line, as far as it and the one before it show.
    bool startsLine(size_t position) const;

    const PpToken& take();
    // These are inline, so that they compare with a literal without a call.
    bool takeIf(std::string_view text) {
        const bool matches = at(text);
        at_ += matches ? 1 : 0;
        return matches;
    }
    void expect(std::string_view text) {
        if (!takeIf(text))
            throw SyntaxError();
    }
    /// Takes one '>', also the first half of a ">>".
    bool takeClosingAngle();
    /// Takes an opening bracket, its partner and all between, and returns all of that.
    Tokens takeBracketed();
    /// How far ahead the token after the template arguments that open `ahead` is; nothing if they are none.
    std::optional<size_t> afterAngles(size_t ahead) const;
    /// After a syntax error, moves to where the next statement most likely starts.
    void recover(size_t start);

    size_t position() const { return at_; }
    Tokens since(size_t start) const { return tokens_.subspan(start, at_ - start); }

private:
    static inline const PpToken endToken{};

    Tokens tokens_;
    size_t at_ = 0;
    bool halfTaken_ = false;
    mutable bool hasMetEnd_ = false;
    /// Each has cost a search to the end.
    size_t unclosedBlocks_ = 0;
};

} // namespace rootsig::code
