#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/formats/cpp/cpp_values.h"
#include "core/formats/cpp/writer/list_writer.h"

namespace rootsig::cpp {
namespace {

/// One function for each kind of step.
class StepWriter {
public:
    StepWriter(const CppSignature& signature, const ReadSignature& read) : signature_(signature), read_(read) {}

    FileEdits write(const Step& step) {
        std::visit([this](const auto& own) { this->write(own); }, step);
        values_.finish();
        return edits_.finish();
    }

private:
    const ElementSource& sourceAt(const ElementPath& path) const {
        const ElementSource* source = signature_.sourceAt(path);
        if (!source || !source->kind)
            throw Refusal("what this element is is not known, so it cannot be changed here");
        return *source;
    }

    /// Gives the list and the index in it to `work`.
    template <typename Work>
    void inList(const ElementPath& path, ElementKind kind, Work work) {
        const auto [list, index] = signature_.listAt(path, kind);
        ListWriter writer(signature_, *list, read_.model().dialect, edits_, values_);
        work(writer, index);
    }

    void setField(const ElementPath& path, Field field, uint32_t value) {
        const Element& element = read_.model().at(path);
        if (element.isUnknown(field) || storedValue(element, field, read_.model().dialect) != value)
            values_.setField(sourceAt(path), field, value);
    }

    void write(const step::SetFields& set) {
        for (const auto& [path, field, value] : set.changes)
            setField(path, field,
                     value.value_or(storedDefault(read_.model().at(path).kind, field, read_.model().dialect)));
    }

    void write(const step::Insert& insert) {
        const Element& element = insert.elements.front();
        if (insert.at.range)
            sourceAt(insert.at.root());
        const auto remark = insert.remarks.find({0});
        inList(insert.at, element.kind, [&](ListWriter& list, size_t index) {
            list.insert(index, element, remark == insert.remarks.end() ? "" : commentWords(remark->second));
        });
    }

    void write(const step::Remove& remove) {
        inList(remove.path, read_.model().at(remove.path).kind,
               [](ListWriter& list, size_t index) { list.remove(index); });
    }

    void write(const step::Replace& replace) {
        const Element& old = read_.model().at(replace.path);
        if (old.kind != replace.element.kind || old.ranges != replace.element.ranges)
            return inList(replace.path, old.kind,
                          [&](ListWriter& list, size_t index) { list.replace(index, replace.element); });
        for (const Field field : specOf(old.kind).fields)
            if (!replace.element.isUnknown(field))
                setField(replace.path, field, storedValue(replace.element, field, read_.model().dialect));
    }

    void write(const step::Move& move) {
        const Element& element = read_.model().at(move.from);
        if (move.from.range && move.from.element != move.to.element)
            return write(step::Insert{move.to, {element}});
        const size_t to = signature_.listAt(move.to, element.kind).second;
        inList(move.from, element.kind, [&](ListWriter& list, size_t from) { list.move(from, to); });
    }

    void write(const step::ChangeKind& change) {
        const ElementSource& source = sourceAt(change.path);
        const BuilderCode code(signature_, source.place.value);
        const Site* site = code.inHome(source.type.origin ? source.type.origin->site : nullptr);
        const code::Tokens statement = site && !change.path.range ? site->statement->tokens : code::Tokens();
        const auto helper = std::ranges::find(statement, spellingOf(*source.kind).helper, &PpToken::text);
        if (helper == statement.end())
            return values_.set(source.place, change.path.range ? "RangeType" : "ParameterType", source.type,
                               cppKind(change.kind));
        straightLine(*site, signature_.unit());
        edits_.replace({helper, 1}, std::string(spellingOf(change.kind).helper));
    }

    /// A backslash at the end would carry the comment on to the next line.
    static std::string commentWords(std::string_view words) {
        std::string safe;
        for (const char c : printable(trimmed(words)))
            safe += c == '/' && safe.ends_with('*') ? " /" : std::string(1, c);
        return safe.ends_with('\\') ? safe + '.' : safe;
    }

    void write(const step::SetRemark& remark) {
        for (const IndexUse* use : signature_.indexUsesOf(sourceAt(remark.path).place.value))
            if (const Origin* enumerator = enumeratorOf(use->index, signature_.unit()))
                throw Refusal(formatted("its name is the enumerator {}; rename that in the text",
                                        inQuotes(enumerator->initializes->text())));
        const Place keyword = read_.placeOf(remark.path);
        const std::string_view text = keyword.file->content();
        const std::optional<Span> line = signature_.lineOf(read_, remark.path);
        if (!line || trimmed(line->of(text)).ends_with('\\'))
            throw Refusal("it has no line of its own for a comment; name it in the text");
        const std::string words = commentWords(remark.words);
        const Span old = commentIn(text, *line).value_or(Span::at(line->end));
        const size_t begin = old.empty() || words.empty() ? skipBackWhile(text, old.begin, isBlank) : old.begin;
        edits_.replace({keyword.file, {begin, old.end}},
                       words.empty() ? "" : formatted("{}// {}", old.empty() ? " " : "", words));
    }

    void write(const step::EditCode& edit) { edits_.replace(edit.place, edit.text); }
    static void write(const step::SetDialect& /*unused*/) {
        throw Refusal("in C++ the description's types give its version; change them in the text");
    }
    static void write(const step::Tidy& /*unused*/) {
        throw Refusal("C++ is not laid out afresh; use its own formatter");
    }
    static void write(const step::ReplaceText& /*unused*/) {
        throw Refusal("this change is for signature text, not for C++");
    }

    const CppSignature& signature_;
    const ReadSignature& read_;
    CodeEdits edits_{signature_.unit()};
    ValueWriter values_{signature_, edits_};
};

} // namespace

Result<FileEdits> CppSignature::write(const ReadSignature& signature, const Step& step) const {
    try {
        return StepWriter(*this, signature).write(step);
    } catch (const Refusal& refusal) {
        return failure(refusal.what());
    }
}

} // namespace rootsig::cpp
