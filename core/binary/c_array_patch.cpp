#include "core/binary/c_array_patch.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/base/text_edit.h"
#include "core/binary/c_array.h"
#include "core/binary/container.h"

#include <map>
#include <utility>

namespace rootsig {
namespace {

bool isUpperHexLetter(char c) {
    return c >= 'A' && c <= 'F';
}

/// How a header writes numbers.
struct NumberStyle {
    std::string_view prefix;
    std::string_view suffix;
    size_t digits = 0;
    bool isUpper = false;

    explicit NumberStyle(std::string_view sample)
        : prefix(sample.size() > 2 && toLower(sample[1]) == 'x' ? sample.substr(0, 2) : ""),
          suffix(sample.substr(withoutIntegerSuffix(sample).size())), digits(digitsOf(sample)),
          isUpper(std::ranges::any_of(sample, isUpperHexLetter)) {}

    size_t digitsOf(std::string_view number) const { return withoutIntegerSuffix(number).size() - prefix.size(); }

    std::string spell(uint64_t value) const {
        if (prefix.empty())
            return formatted("{}{}", value, suffix);
        return isUpper ? formatted("{}{:0{}X}{}", prefix, value, digits, suffix)
                       : formatted("{}{:0{}x}{}", prefix, value, digits, suffix);
    }
};

/// Writes numbers in the places of an array's own, and goes on in the same pattern after its last.
class ItemWriter {
public:
    ItemWriter(std::string_view text, const CArray& array)
        : text_(text), items_(itemsOf(array)), itemBytes_(array.itemBytes), style_(items_.front().of(text)) {
        const auto breaksLine = [&](size_t index) { return std::ranges::any_of(gapBefore(index), isLineBreak); };
        for (size_t index = 1; index < items_.size(); ++index) {
            const NumberStyle own(items_[index].of(text));
            style_.isUpper |= own.isUpper;
            style_.digits = std::min(style_.digits, own.digits);
            isAligned_ |= style_.prefix.empty() && gapBefore(index).ends_with(",  ");
            if (perLine_ == 0 && breaksLine(index))
                perLine_ = index;
        }
    }

    Result<TextEdit> write(std::string_view bytes) const {
        const size_t count = (bytes.size() + itemBytes_ - 1) / itemBytes_;
        const Span dropped{items_[std::min(count, items_.size()) - 1].end, items_.back().end};
        if (dropped.of(text_).find('/') != std::string_view::npos)
            return failure("the array gets shorter, which would drop the comments among its last numbers");
        const Span all{skipBackWhile(text_, items_.front().begin, isBlank), items_.back().end};
        std::string written;
        for (size_t index = 0; index < count; ++index) {
            const size_t model = index < items_.size() ? index : modelFor(index);
            written += index == 0       ? std::string(Span{all.begin, items_.front().begin}.of(text_))
                       : model == index ? std::string(gapBefore(index))
                                        : plainGapBefore(model);
            const uint32_t value = littleEndian(bytes.substr(index * itemBytes_, itemBytes_));
            append(written, style_.spell(value), items_[model].size());
        }
        return TextEdit{all, std::move(written)};
    }

private:
    std::string_view gapBefore(size_t index) const {
        return Span{items_[index - 1].end, items_[index].begin}.of(text_);
    }

    /// The item in the same column of the first lines.
    size_t modelFor(size_t index) const {
        return perLine_ == 0 ? items_.size() - 1 : index % perLine_ == 0 ? perLine_ : index % perLine_;
    }

    std::string plainGapBefore(size_t index) const {
        const std::string_view gap = gapBefore(index);
        if (gap.find('/') == std::string_view::npos)
            return std::string(gap);
        return formatted(",{}{}", index == perLine_ ? lineBreakOf(text_) : "",
                         gap.substr(skipBackWhile(gap, gap.size(), isBlank)));
    }

    /// FXC lines its decimal numbers up at their ends.
    void append(std::string& written, std::string_view number, size_t oldWidth) const {
        for (size_t width = oldWidth; isAligned_ && width < number.size() && written.ends_with(' '); ++width)
            written.pop_back();
        if (isAligned_ && number.size() < oldWidth)
            written.append(oldWidth - number.size(), ' ');
        written += number;
    }

    std::string_view text_;
    std::vector<Span> items_;
    size_t itemBytes_;
    NumberStyle style_;
    size_t perLine_ = 0;
    bool isAligned_ = false;
};

/// What follows an array's name in `g_main_len` or `g_mainSize`.
bool isLengthSuffix(std::string_view suffix) {
    const std::string lower = lowercased(suffix);
    return (suffix.front() == '_' || suffix.front() != lower.front()) &&
           std::ranges::any_of(std::array{"len", "size", "count", "bytes"},
                               [&](const char* word) { return lower.find(word) != std::string::npos; });
}

/// The end of the word, number or literal that starts here; `at` itself if none does.
size_t tokenEndAt(std::string_view text, size_t at) {
    const char first = text[at];
    if (first != '"' && first != '\'')
        return skipWhile(text, at, [&](char c) { return isWordCharacter(c) || (c == '\'' && isDigit(first)); });
    for (++at; at < text.size() && text[at] != first && !isLineBreak(text[at]);)
        at += text[at] == '\\' ? 2 : 1;
    return at < text.size() && text[at] == first ? at + 1 : std::min(at, text.size());
}

/// Finds the numbers that state an array's length: those that equal it, in a statement that names the array or its
/// length and no other array, as in `g_main[3048]` and `g_main_len = 3048`.
class LengthFinder {
public:
    LengthFinder(const SourceFile& header, const std::vector<CArray>& arrays, const CArray& array,
                 std::string_view newBytes)
        : header_(header), array_(array) {
        for (const CArray& each : arrays) {
            names_.emplace(lowercased(each.name), &each);
            bodies_.emplace(each.place.span.begin, each.end);
        }
        names_[lowercased(array.name)] = &array;
        // A zero may follow the container, and not be counted.
        for (const auto& [before, after] : {std::pair<uint64_t, uint64_t>(array.bytes.size(), newBytes.size()),
                                            {statedSizeOf(array.bytes), statedSizeOf(newBytes)}})
            for (const size_t unit : {size_t{1}, array.itemBytes})
                newLengths_.emplace((before + unit - 1) / unit, (after + unit - 1) / unit);
    }

    Result<TextEdits> find() && {
        const std::string_view text = header_.content();
        for (size_t at = 0; at < text.size();) {
            const size_t tokenEnd = tokenEndAt(text, at);
            const auto body = text[at] == '{' ? bodies_.find(at) : bodies_.end();
            if (isDigit(text[at]))
                noteNumber({at, tokenEnd});
            else if (isLetter(text[at]))
                noteName(Span{at, tokenEnd}.of(text));
            else if (isLineBreak(text[at]) || text[at] == ';' || body != bodies_.end())
                endStatement();
            at = body != bodies_.end() ? body->second : std::max({at + 1, tokenEnd, skipComment(text, at)});
        }
        endStatement();
        if (doubtful_)
            return failure(formatted("the array's length changes, and the number in line {} may state it",
                                     header_.lineColumn(*doubtful_).line));
        if (edits_.empty() && array_.hasBound)
            return failure("the array's length changes, and it is declared with one that cannot be renewed");
        return std::move(edits_);
    }

private:
    struct Statement {
        TextEdits renewals;
        std::optional<size_t> firstNumber;
        bool namesArray = false;
        bool namesLength = false;
        bool namesOther = false;
        bool hasSizeof = false;
    };

    static uint64_t statedSizeOf(std::string_view container) {
        constexpr size_t sizeAt = 24;
        return littleEndian(container.substr(std::min(sizeAt, container.size())));
    }

    void noteNumber(Span span) {
        std::string number(span.of(header_.content()));
        std::erase(number, '\'');
        statement_.firstNumber = statement_.firstNumber.value_or(span.begin);
        if (const std::optional<uint64_t> value = parseDecimalOrHex(withoutIntegerSuffix(number));
            value && newLengths_.contains(*value))
            statement_.renewals.push_back({span, NumberStyle(number).spell(newLengths_.at(*value))});
    }

    void noteName(std::string_view word) {
        constexpr size_t longestName = 256;
        statement_.hasSizeof |= word == "sizeof";
        for (std::string name = lowercased(word.substr(0, longestName)); !name.empty(); name.pop_back()) {
            const auto named = names_.find(name);
            const bool isWhole = name.size() == word.size();
            if (named == names_.end() || (!isWhole && !isLengthSuffix(word.substr(name.size()))))
                continue;
            (named->second == &array_ ? statement_.namesArray : statement_.namesOther) = true;
            statement_.namesLength |= named->second == &array_ && !isWhole;
            return;
        }
    }

    void endStatement() {
        Statement statement = std::exchange(statement_, {});
        if (statement.renewals.empty()) {
            if (statement.namesLength && !statement.hasSizeof && !doubtful_)
                doubtful_ = statement.firstNumber;
        } else if (statement.namesArray == statement.namesOther) {
            doubtful_ = doubtful_.value_or(statement.renewals.front().span.begin);
        } else if (statement.namesArray) {
            std::ranges::move(statement.renewals, std::back_inserter(edits_));
        }
    }

    const SourceFile& header_;
    const CArray& array_;
    /// By the old ones, in bytes and in items.
    std::map<uint64_t, uint64_t> newLengths_;
    std::map<std::string, const CArray*> names_;
    std::map<size_t, size_t> bodies_;
    Statement statement_;
    TextEdits edits_;
    std::optional<size_t> doubtful_;
};

} // namespace

Result<std::string> withArrayReplaced(const SourcePtr& header, size_t index, std::string_view bytes) {
    Diagnostics ignored;
    std::vector<CArray> arrays = findContainerArrays(header, ignored);
    const CArray& array = arrays.at(index);
    if (!header->content().substr(array.end).starts_with('}'))
        return failure("the array cannot be read to its end");
    if (bytes.size() < containerMagic.size() + 1 || array.bytes.size() <= containerMagic.size())
        return failure("the array holds no whole container");
    Result<TextEdits> edits =
        bytes.size() == array.bytes.size() ? TextEdits() : LengthFinder(*header, arrays, array, bytes).find();
    if (!edits)
        return failure(edits.error());
    Result<TextEdit> items = ItemWriter(header->content(), array).write(bytes);
    if (!items)
        return failure(items.error());
    edits->push_back(std::move(*items));
    std::ranges::sort(*edits, {}, &TextEdit::span);
    std::string text = applyEdits(header->content(), *edits);

    arrays[index].bytes = bytes;
    arrays[index].bytes.resize((bytes.size() + array.itemBytes - 1) / array.itemBytes * array.itemBytes);
    if (!std::ranges::equal(arrays, findContainerArrays(makeSource(header->path(), text), ignored), {}, &CArray::bytes,
                            &CArray::bytes))
        return failure("the array is written in a way that cannot be kept");
    return text;
}

} // namespace rootsig
