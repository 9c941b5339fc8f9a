#include "core/binary/spelled_bytes.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/binary/bare_part.h"
#include "core/binary/c_array.h"
#include "core/binary/container.h"
#include "core/binary/pack.h"

#include <tuple>

namespace rootsig {
namespace {

/// What one number stands for.
struct Unit {
    int base;
    /// In bytes, least significant first. With 0, hex digits are bytes in the order written.
    size_t size;
};

/// With base 10 go the numbers that say their own base, as 0x44 does.
constexpr Unit units[]{{16, 0}, {16, 1}, {16, 2}, {16, 4}, {16, 8}, {10, 1},
                       {10, 2}, {10, 4}, {10, 8}, {8, 1},  {8, 2},  {8, 4}};

constexpr bool isHexDigit(char c) {
    return isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'f');
}

/// WinDbg puts a backtick into 64-bit numbers.
constexpr bool isInNumber(char c) {
    return isWordCharacter(c) || c == '`';
}

bool hasHexPrefix(std::string_view word) {
    return word.starts_with("0x") || word.starts_with("0X");
}

std::optional<uint64_t> valueOf(std::string_view word, int base) {
    if (hasHexPrefix(word))
        return parseUnsigned(word.substr(2), 16);
    const size_t tick = word.find('`');
    return tick == std::string_view::npos ? parseUnsigned(word, base)
                                          : parseUnsigned(std::string(word).erase(tick, 1), base);
}

bool appendDigitPairs(std::string_view word, std::string& bytes) {
    // Several of these in a row are numbers; a long one is how databases show binary data.
    constexpr size_t longestNumber = 18;
    if (hasHexPrefix(word) && word.size() > longestNumber)
        word.remove_prefix(2);
    const size_t whole = skipWhile(word, 0, isHexDigit) / 2 * 2;
    if (whole != word.size() && word.size() <= longestNumber)
        return false;
    for (size_t at = 0; at < whole; at += 2)
        bytes += static_cast<char>(parseUnsigned(word.substr(at, 2), 16).value_or(0));
    return whole != 0 && whole == word.size();
}

bool appendUnit(std::string_view word, Unit unit, std::string& bytes) {
    if (unit.size == 0)
        return appendDigitPairs(word, bytes);
    const size_t digits = word.size() - static_cast<size_t>(std::ranges::count(word, '`'));
    if (unit.base == 10) {
        word = withoutIntegerSuffix(word);
        if (word.size() > 1 && word[0] == '0' && !hasHexPrefix(word))
            return false;
    } else if (hasHexPrefix(word) || (unit.size > 1 && digits != (8 * unit.size + 2) / (unit.base == 16 ? 4 : 3))) {
        return false;
    }
    const std::optional<uint64_t> value = valueOf(word, unit.base);
    if (!value || (unit.size < sizeof *value && *value >> (8 * unit.size) != 0) || bytes.size() >= limits::fileBytes)
        return false;
    for (size_t index = 0; index < unit.size; ++index)
        bytes += static_cast<char>(*value >> (8 * index));
    return true;
}

std::string problemAt(std::string_view text, size_t offset, std::string_view what) {
    size_t line = 1;
    for (size_t end = lineEndAt(text, 0); end < offset; end = lineEndAt(text, afterLineBreak(text, end)))
        ++line;
    return formatted("the text spells bytes, but line {} {}", line, what);
}

/// Numbers, with any punctuation of a list or a string between them.
SpelledBytes readList(std::string_view text, Unit unit) {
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
                problemAt(text, at,
                          word == "*" ? "leaves out repeated lines, and no address says how many; dump with -v"
                          : isSigned  ? "has a negative number"
                                      : formatted("has {}, which is none", inQuotes(word)));
            break;
        }
        at = end;
    }
    return read;
}

/// Lines of an address, numbers, and perhaps the same bytes as characters. Those may look like numbers, so it is the
/// next address that says where a line's numbers end.
class DumpReader {
public:
    DumpReader(std::string_view text, int addressBase, Unit unit)
        : text_(text), addressBase_(addressBase), unit_(unit) {}

    SpelledBytes read() && {
        for (std::optional<Row> row = nextRow(); row;) {
            isRepeated_ = false;
            const std::optional<Row> next = nextRow();
            if (!readRow(*row, next))
                break;
            row = next;
        }
        return std::move(read_);
    }

    /// Between the rows stand at most a few headings and prompts.
    static bool isDump(std::string_view text) {
        DumpReader reader(text, 16, {});
        size_t rows = 0;
        while (reader.nextRow())
            ++rows;
        return rows > 1 && reader.position_ == text.size();
    }

private:
    struct Row {
        uint64_t address;
        Span line;
        size_t numbers;

        bool isEmpty() const { return numbers == line.end; }
    };

    std::optional<Row> rowIn(Span line) const {
        constexpr size_t shortestAddress = 4;
        const std::string_view text = text_.substr(0, line.end);
        const size_t begin = skipWhile(text, line.begin, isBlank);
        size_t end = skipWhile(text, begin, isInNumber);
        const std::string_view address = Span{begin, end}.of(text);
        if (address.size() < shortestAddress || !valueOf(address, 16))
            return std::nullopt;
        // GDB names the symbol.
        if (const size_t close = text.substr(end).starts_with(" <") ? text.find(">:", end) : std::string_view::npos;
            close != std::string_view::npos)
            end = close + 1;
        return Row{valueOf(address, addressBase_).value_or(0), line,
                   skipWhile(text, end, [](char c) { return isBlank(c) || c == ':' || c == '|'; })};
    }

    std::optional<Row> nextRow() {
        constexpr size_t mostOtherLines = 8;
        for (size_t others = 0; position_ < text_.size() && others <= mostOtherLines; ++others) {
            const size_t begin = skipWhile(text_, position_, isLineBreak);
            const Span line{begin, position_ = lineEndAt(text_, begin)};
            if (const std::optional<Row> row = rowIn(line))
                return row;
            isRepeated_ |= trimmed(line.of(text_)) == "*";
        }
        return std::nullopt;
    }

    /// Gives where the numbers stop. With `keepsToColumns`, those of the last whole row say where that is.
    size_t readNumbers(const Row& row, uint64_t wanted, bool keepsToColumns) {
        const std::string_view text = text_.substr(0, row.line.end);
        const size_t before = read_.bytes.size();
        if (!keepsToColumns)
            columnEnds_.clear();
        size_t at = row.numbers;
        for (size_t index = 0; at < text.size() && read_.bytes.size() - before < wanted; ++index) {
            const size_t end = skipWhile(text, at, isInNumber);
            if (keepsToColumns && !columnEnds_.empty() &&
                (index == columnEnds_.size() || at - row.numbers > columnEnds_[index]))
                break;
            if (!appendUnit(Span{at, end}.of(text), unit_, read_.bytes))
                break;
            if (!keepsToColumns)
                columnEnds_.push_back(end - row.numbers + (unit_.base == 10 ? 2 * unit_.size : 0));
            at = skipWhile(text, end, [](char c) { return isBlank(c) || c == '-' || c == ','; });
        }
        return at;
    }

    bool readRow(const Row& row, const std::optional<Row>& next) {
        const size_t before = read_.bytes.size();
        if (!next) {
            if (before != 0)
                readNumbers(row, limits::fileBytes, true);
            return false;
        }
        if (next->address <= row.address)
            return fail(*next, "has an address that does not follow the one before");
        const uint64_t wanted = next->address - row.address;
        const size_t stop = readNumbers(row, wanted, isRepeated_ || next->isEmpty());
        const size_t count = read_.bytes.size() - before;
        // Hex addresses that are taken for others make the rows seem shorter, and leave more over than characters.
        constexpr size_t aroundCharacters = 4;
        if (addressBase_ != 16 && !next->isEmpty() && row.line.end - stop > count + aroundCharacters) {
            read_ = {};
            return false;
        }
        // Debuggers show memory that cannot be read so.
        if (count < wanted && text_.substr(stop).starts_with('?'))
            return false;
        if (isRepeated_ && count != 0 && wanted % count == 0)
            return repeat(before, wanted) ||
                   fail(*next, formatted("passes the limit of {} MiB", limits::fileBytes >> 20));
        // The last word of a dump may be filled up.
        if (count < wanted || (count > wanted && !next->isEmpty()))
            return fail(row,
                        formatted("has {}, and the next address is {} further on", counted(count, "byte"), wanted));
        read_.bytes.resize(before + wanted);
        return true;
    }

    bool repeat(size_t begin, uint64_t size) {
        if (begin > limits::fileBytes || size > limits::fileBytes - begin)
            return false;
        while (read_.bytes.size() < begin + size)
            read_.bytes += read_.bytes.substr(begin, begin + size - read_.bytes.size());
        return true;
    }

    bool fail(const Row& row, std::string_view what) {
        read_.problem = problemAt(text_, row.line.begin, what);
        return false;
    }

    std::string_view text_;
    int addressBase_;
    Unit unit_;
    size_t position_ = 0;
    /// A line with '*' stands after the row that is being read.
    bool isRepeated_ = false;
    std::vector<size_t> columnEnds_;
    SpelledBytes read_;
};

/// Either alphabet, in lines or quotes, as a data URI or between the lines that certutil writes.
SpelledBytes readBase64(std::string_view text) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    SpelledBytes read;
    uint32_t bits = 0;
    unsigned count = 0;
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
        } else if (c == '=') {
            count = 0;
        } else if (!isSpace(c) && c != '"' && c != '\'') {
            read.problem = problemAt(text, at, formatted("has {}, which is no Base64", inQuotes(text.substr(at, 1))));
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
        for (const Unit unit : units) {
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

} // namespace

std::optional<SpelledBytes> readSpelledBytes(std::string_view text) {
    Choice choice;
    // Dumps come first, since their addresses would pass for numbers of a list.
    const bool isDump = DumpReader::isDump(text);
    for (const int addressBase : {16, 8, 10})
        if (isDump && !choice.isCertain())
            choice.offerEachUnit([&](Unit unit) { return DumpReader(text, addressBase, unit).read(); });
    if (!choice.isCertain())
        choice.offerEachUnit([&](Unit unit) { return readList(text, unit); });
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

} // namespace rootsig
