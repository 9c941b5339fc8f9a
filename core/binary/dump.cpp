#include "core/binary/dump.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/span.h"

#include <vector>

namespace rootsig {
namespace {

/// A line's characters may look like numbers, so it is the next address that says where its numbers end.
class DumpReader {
public:
    DumpReader(std::string_view text, int addressBase, NumberUnit unit)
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
        std::string_view address = Span{begin, end}.of(text);
        // As 010 Editor writes it.
        if (address.ends_with('h'))
            address.remove_suffix(1);
        if (address.size() < shortestAddress || !spelledValueOf(address, 16))
            return std::nullopt;
        // GDB names the symbol.
        if (const size_t close = text.substr(end).starts_with(" <") ? text.find(">:", end) : std::string_view::npos;
            close != std::string_view::npos)
            end = close + 1;
        return Row{spelledValueOf(address, addressBase_).value_or(0), line,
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
        read_.problem = spellingProblemAt(text_, row.line.begin, what);
        return false;
    }

    std::string_view text_;
    int addressBase_;
    NumberUnit unit_;
    size_t position_ = 0;
    /// A line with '*' stands after the row that is being read.
    bool isRepeated_ = false;
    std::vector<size_t> columnEnds_;
    SpelledBytes read_;
};

} // namespace

bool isDump(std::string_view text) {
    return DumpReader::isDump(text);
}

SpelledBytes readDump(std::string_view text, int addressBase, NumberUnit unit) {
    return DumpReader(text, addressBase, unit).read();
}

} // namespace rootsig
