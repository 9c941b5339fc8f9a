#include "core/binary/c_array_patch.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/base/text_edit.h"

#include "core/binary/c_array.h"
#include "core/binary/container.h"

#include <map>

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

/// Finds the numbers that state an array's length: those that equal it, in a statement that has the array's name or
/// one that starts so, as in `g_main[3048]` and `g_main_len = 3048`.
class LengthFinder {
public:
    LengthFinder(const SourceFile& header, const std::vector<CArray>& arrays, const CArray& array, size_t newSize)
        : header_(header), array_(array), newSize_(newSize) {
        for (const CArray& each : arrays) {
            names_.emplace(lowercased(each.name), &each);
            bodies_.emplace(each.place.span.begin, each.end);
        }
        names_[lowercased(array.name)] = &array;
    }

    Result<TextEdits> find() && {
        const std::string_view text = header_.content();
        for (size_t at = 0; at < text.size();) {
            const size_t wordEnd = skipWhile(text, at, isWordCharacter);
            const auto body = text[at] == '{' ? bodies_.find(at) : bodies_.end();
            if (wordEnd != at)
                noteWord({at, wordEnd});
            else if (isLineBreak(text[at]) || text[at] == ';' || body != bodies_.end())
                endStatement();
            at = body != bodies_.end() ? body->second : std::max({at + 1, wordEnd, skipComment(text, at)});
        }
        endStatement();
        if (stray_)
            return failure(formatted("the array's length changes, and the number in line {} may state it",
                                     header_.lineColumn(*stray_).line));
        if (edits_.empty() && array_.hasBound)
            return failure("the array's length changes, and it is declared with one that cannot be renewed");
        return std::move(edits_);
    }

private:
    void noteWord(Span span) {
        constexpr size_t longestName = 256;
        const std::string_view word = span.of(header_.content());
        if (isDigit(word.front())) {
            const std::optional<uint64_t> value = parseDecimalOrHex(withoutIntegerSuffix(word));
            for (const size_t unit : {size_t{1}, array_.itemBytes})
                if (value == array_.bytes.size() / unit)
                    return pending_.push_back({span, NumberStyle(word).spell((newSize_ + unit - 1) / unit)});
            return;
        }
        for (std::string name = lowercased(word.substr(0, longestName)); !name.empty(); name.pop_back()) {
            if (const auto named = names_.find(name); named != names_.end()) {
                owner_ = named->second;
                return;
            }
        }
    }

    void endStatement() {
        if (owner_ == &array_)
            std::ranges::move(pending_, std::back_inserter(edits_));
        else if (!owner_ && !pending_.empty() && !stray_)
            stray_ = pending_.front().span.begin;
        pending_.clear();
        owner_ = nullptr;
    }

    const SourceFile& header_;
    const CArray& array_;
    size_t newSize_;
    std::map<std::string, const CArray*> names_;
    std::map<size_t, size_t> bodies_;
    const CArray* owner_ = nullptr;
    TextEdits pending_;
    TextEdits edits_;
    std::optional<size_t> stray_;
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
        bytes.size() == array.bytes.size() ? TextEdits() : LengthFinder(*header, arrays, array, bytes.size()).find();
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
