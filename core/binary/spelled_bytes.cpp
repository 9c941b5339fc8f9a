#include "core/binary/spelled_bytes.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/binary/bare_part.h"
#include "core/binary/container.h"
#include "core/binary/dump.h"
#include "core/binary/pack.h"

#include <tuple>

namespace rootsig {
namespace {

/// With base 10 go the numbers that say their own base, as 0x44 does.
constexpr NumberUnit units[]{{16, 0}, {16, 1}, {16, 2}, {16, 4}, {16, 8}, {10, 1},
                             {10, 2}, {10, 4}, {10, 8}, {8, 1},  {8, 2},  {8, 4}};

/// Numbers, with any punctuation of a list or a string between them.
SpelledBytes readList(std::string_view text, NumberUnit unit) {
    constexpr CharacterSet isPunctuation(
        [](char c) { return isSpace(c) || std::string_view(",;:-{}[]()\"'").find(c) != std::string_view::npos; });
    SpelledBytes read;
    for (size_t at = skipWhile(text, 0, isPunctuation); at < text.size(); at = skipWhile(text, at, isPunctuation)) {
        if (const size_t after = skipComment(text, at); after != at) {
            at = after;
            continue;
        }
        if (unit.base == 16 && text.substr(at).starts_with("\\x"))
            at += 2;
        const size_t end = std::min(text.size(), std::max(at + 1, skipWhile(text, at, isInNumber)));
        const std::string_view word = Span{at, end}.of(text);
        // A minus sign would change the value.
        const bool isSigned = unit.base == 10 && at > 0 && text[at - 1] == '-';
        if (isSigned || !appendUnit(word, unit, read.bytes)) {
            read.problem =
                spellingProblemAt(text, at,
                                  word == "*" ? "leaves out repeated lines, and no address says how many; dump with -v"
                                  : isSigned ? "has a negative number"
                                             : formatted("has {}, which is no number like the others", inQuotes(word)));
            break;
        }
        at = end;
    }
    return read;
}

/// Either alphabet, in lines or quotes, as a value of JSON, as a data URI or between the lines that certutil writes.
SpelledBytes readBase64(std::string_view text) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    SpelledBytes read;
    uint32_t bits = 0;
    unsigned count = 0;
    text = text.substr(0, skipBackWhile(text, text.size(), [](char c) { return isSpace(c) || c == ',' || c == ';'; }));
    const size_t start = skipWhile(text, 0, isSpace);
    for (size_t at = text.substr(start).starts_with("data:") ? text.find(',') + 1 : start; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '-' && (at == 0 || isLineBreak(text[at - 1])) && text.substr(at).starts_with("-----") &&
            text.substr(at, lineEndAt(text, at) - at).find(' ') != std::string_view::npos) {
            at = lineEndAt(text, at);
        } else if (const size_t value = alphabet.find(c == '-'   ? '+'
                                                      : c == '_' ? '/'
                                                                 : c);
                   value != std::string_view::npos) {
            bits = bits << 6 | static_cast<uint32_t>(value);
            if (count += 6; count >= 8)
                read.bytes += static_cast<char>(bits >> (count -= 8));
        } else if (text.substr(at).starts_with("\\n") || text.substr(at).starts_with("\\r")) {
            ++at;
        } else if (c == '=') {
            count = 0;
        } else if (!isSpace(c) && c != '"' && c != '\'' && !text.substr(at).starts_with("\\/")) {
            read.problem =
                spellingProblemAt(text, at, formatted("has {}, which is no Base64", inQuotes(text.substr(at, 1))));
            break;
        }
    }
    return read;
}

/// Keeps the most convincing of the readings.
class Choice {
public:
    /// Returns whether no other can be better.
    bool offer(SpelledBytes read, bool mayBeNoBlob = true) {
        // Shorter text is more likely a word or a number that was meant as something else.
        constexpr size_t fewestBytes = 16;
        const bool isWhole = read.problem.empty();
        // Where a reading broke off, it would pass for a damaged part whatever the right one is.
        const bool isCertain = holdsContainer(read.bytes) || (isWhole && barePartStart(read.bytes));
        read.isBlob = isCertain || read.bytes.starts_with(containerMagic);
        const Rank rank{isCertain, read.isBlob, isWhole, isWhole ? 0 : read.bytes.size()};
        if ((read.isBlob || (mayBeNoBlob && read.bytes.size() >= fewestBytes)) && (!best || rank > rank_)) {
            best = std::move(read);
            rank_ = rank;
        }
        return isCertain && isWhole;
    }

    template <typename Read>
    void offerEachUnit(const Read& read) {
        int settledBase = 0;
        for (const NumberUnit unit : units) {
            if (unit.base == settledBase)
                continue;
            SpelledBytes reading = read(unit);
            // Numbers that all fit a unit are not meant as larger ones.
            if (unit.size != 0 && reading.problem.empty() && !reading.bytes.empty())
                settledBase = unit.base;
            if (offer(std::move(reading)))
                return;
        }
    }

    bool isCertain() const { return std::get<0>(rank_); }

    std::optional<SpelledBytes> best;

private:
    using Rank = std::tuple<bool, bool, bool, size_t>;
    Rank rank_;
};

std::optional<SpelledBytes> bestReadingOf(std::string_view text) {
    Choice choice;
    // Dumps come first, since their addresses would pass for numbers of a list.
    const bool hasAddresses = isDump(text);
    for (const int addressBase : {16, 8, 10})
        if (hasAddresses && !choice.isCertain())
            choice.offerEachUnit([&](NumberUnit unit) { return readDump(text, addressBase, unit); });
    if (!choice.isCertain())
        choice.offerEachUnit([&](NumberUnit unit) { return readList(text, unit); });
    if (!choice.isCertain()) {
        // Any word is Base64.
        constexpr size_t longerThanWords = 48;
        SpelledBytes read = readBase64(text);
        const bool looksSo = read.problem.empty() && read.bytes.size() > longerThanWords &&
                             trimmed(text).find(' ') == std::string_view::npos;
        choice.offer(std::move(read), looksSo);
    }
    return std::move(choice.best);
}

} // namespace

std::optional<SpelledBytes> readSpelledBytes(std::string_view text) {
    // Web pages and mail keep columns with these.
    constexpr std::string_view noBreakSpace = "\xc2\xa0";
    std::string plain;
    for (size_t at = 0; (at = text.find(noBreakSpace)) != std::string_view::npos;) {
        plain.append(text.substr(0, at)) += ' ';
        text.remove_prefix(at + noBreakSpace.size());
    }
    return bestReadingOf(plain.empty() ? text : plain.append(text));
}

} // namespace rootsig
