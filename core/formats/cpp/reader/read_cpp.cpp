#include "core/formats/cpp/reader/read_cpp.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/formats/cpp/reader/cpp_signature.h"
#include "core/formats/cpp/reader/direct3d_library.h"

namespace rootsig {
namespace {

using namespace cpp;

/// Each round finds out about the variables and methods that left something unknown in the one before.
constexpr size_t mostRounds = 8;

bool isWanted(std::string_view word) {
    return word.size() > 16 && (word.starts_with("D3D") || word.starts_with("CD3DX12_")) &&
           (word.find("ROOT_SIGNATURE_DESC") != std::string_view::npos ||
            word.find("Serialize") != std::string_view::npos);
}

std::string functionNameOf(const Site* site) {
    while (site && !site->function->name)
        site = site->outer;
    return site ? std::string(site->function->text()) : "";
}

class Reader {
public:
    explicit Reader(Unit::Sources sources) : sources_(std::move(sources)) {}

    CppFindings read() {
        for (size_t round = 0; round < mostRounds && (round == 0 || learnMore()); ++round)
            runAll();
        std::ranges::stable_sort(built_, {}, [](const auto& source) {
            return source->anchor() ? source->anchor()->statement->tokens.data() : nullptr;
        });
        for (const std::shared_ptr<CppSignature>& source : built_)
            add(source);
        describeFiles();
        found_.unit = unit_;
        return std::move(found_);
    }

private:
    void runAll() {
        if (!unit_)
            unit_ = std::make_shared<Unit>(sources_, direct3dLibrary(), isWanted);
        Evaluator& evaluator = unit_->evaluator();
        Serializations serializations(evaluator);
        const Setting observing(evaluator.observer, &serializations);
        built_.clear();
        found_.diagnostics = {};
        // A helper that has been run with its caller's arguments is not run again without them.
        std::set<const code::Declaration*> covered;
        const auto collect = [&] {
            for (size_t index = built_.size(); index < serializations.all().size(); ++index)
                covered.merge(
                    std::set(built_.emplace_back(std::make_shared<CppSignature>(unit_, serializations.all()[index]))
                                 ->functions()));
        };
        for (Symbol* root : unit_->roots()) {
            try {
                if (!covered.contains(root->declaration))
                    serializations.run(*root);
            } catch (const OutOfSteps&) {
                found_.diagnostics.add({Rule::InputLimit, Severity::Warning, root->declaration->name->place(),
                                        "running this function passes a limit on steps or depth, so signatures that it "
                                        "builds may be missing"});
            }
            collect();
        }
        if (!built_.empty())
            return;
        for (Symbol* variable : unit_->wantedVariables())
            if (const std::optional<Operand> record = descriptionIn(evaluator.placeOf(*variable), evaluator))
                serializations.add(*record);
        collect();
    }

    /// Only a method's code can tell what it gives, and whether it changes its object. That is mostly in the file
    /// beside its header.
    bool addSourceBeside(const Symbol& method) {
        const std::string& header = (*method.prototype->name->file)->path();
        for (const std::string_view extension : {"cpp", "cc", "cxx"}) {
            const ScannedFile* file =
                sources_.includes->find(folderOf(header), formatted("{}.{}", stemOf(header), extension))
                    .value_or(nullptr);
            if (file && std::ranges::count(sources_.others, file) == 0 &&
                !isSameFile(file->source()->path(), sources_.main->path())) {
                sources_.others.push_back(file);
                return true;
            }
        }
        return false;
    }

    bool learnMore() {
        std::set<Symbol*> obstacles;
        for (const std::shared_ptr<CppSignature>& source : built_)
            source->serialization().description.forEachValue([&](const Value& value) {
                if (value.cause && value.cause->symbol)
                    obstacles.insert(value.cause->symbol);
            });
        bool hasMoreFiles = false;
        for (const Symbol* symbol : obstacles)
            hasMoreFiles |=
                symbol->kind == SymbolKind::Function && symbol->declaration->body.empty() && addSourceBeside(*symbol);
        if (hasMoreFiles) {
            unit_.reset();
            return true;
        }
        Serializations unused(unit_->evaluator());
        const Setting observing(unit_->evaluator().observer, &unused);
        return std::ranges::count_if(obstacles, [&](Symbol* symbol) {
                   return symbol->kind == SymbolKind::Variable && unit_->evaluator().settle(*symbol);
               }) != 0;
    }

    std::string nameFor(const CppSignature& source) {
        const Object* record = source.serialization().description.flags.place.value.object;
        const std::string function = source.anchor() ? functionNameOf(source.anchor())
                                     : record->name  ? std::string(record->name->text)
                                                     : "description";
        const std::string& variable = source.serialization().variable;
        std::string stem = variable.empty() ? function : variable;
        if (const auto [first, isNew] = functionsByName_.try_emplace(stem, function);
            !isNew && first->second != function)
            stem = formatted("{}.{}", function, variable);
        const size_t count = ++namesakes_[stem];
        return count == 1 ? stem : formatted("{}.{}", stem, count);
    }

    /// A branch that is left out has no tokens to mark, so any such condition among the statements counts.
    void reportUncertainBranches(BuiltSignature& built, const CppSignature& source) const {
        const Place& end = built.signature.declarations.front().place;
        size_t begin = end.span.begin;
        source.serialization().description.forEachValue([&](const Value& value) {
            for (const Origin* origin = value.origin; origin && source.anchor(); origin = origin->from)
                if (origin->site && origin->site->function == source.anchor()->function)
                    begin = std::min(begin, unit_->placeOf(origin->site->statement->tokens.first(1)).span.begin);
        });
        const size_t last = source.anchor() ? source.anchor()->statement->tokens.back().end : begin;
        for (const Condition& condition : unit_->preprocessor().conditions().all()) {
            const Uncertainty* unknown = condition.uncertainty.get();
            if (!unknown || unknown->place.file != end.file || !Span{begin, last}.contains(unknown->place.span.begin))
                continue;
            built.diagnostics.add(
                Rule::UncertainBranch, unknown->place,
                formatted("the signature may depend on this line, whose outcome is unknown: {}", unknown->reason));
            return;
        }
    }

    void add(const std::shared_ptr<CppSignature>& source) {
        BuiltSignature built;
        built.signature.parsed = source->parse(built.diagnostics);
        const code::Statement* statement = source->anchor() ? source->anchor()->statement : nullptr;
        // The same statement is often reached by several callers.
        std::vector<size_t>& earlier = byStatement_[statement];
        for (const size_t index : earlier)
            if (statement && found_.signatures[index].signature.model() == built.signature.model())
                return;
        earlier.push_back(found_.signatures.size());
        const Object* record = source->serialization().description.flags.place.value.object;
        const Place place = statement      ? unit_->placeOf(statement->tokens.first(1))
                            : record->name ? record->name->place()
                                           : Place{unit_->main(), {}};
        built.signature.declarations = {{DeclarationKind::Description, nameFor(*source), place}};
        built.signature.frontEnd = source;
        reportUncertainBranches(built, *source);
        source->serialization().description.forEachValue([&](const Value& value) {
            lacksDeclarations_ |= value.cause && (value.cause->kind == Cause::Kind::Undeclared ||
                                                  value.cause->kind == Cause::Kind::Conditional);
        });
        found_.signatures.push_back(std::move(built));
    }

    void describeFiles() {
        const Preprocessor& preprocessor = unit_->preprocessor();
        // Most headers that are missing or that stop at an #error have nothing to do with signatures.
        constexpr size_t mostMissingShown = 3;
        size_t missing = 0;
        for (const Diagnostic& problem : unit_->diagnostics())
            if (problem.rule == Rule::MissingInclude
                    ? lacksDeclarations_ && ++missing <= mostMissingShown
                    : problem.rule == Rule::InputLimit ||
                          ((problem.severity == Severity::Error || problem.rule == Rule::BrokenDirective) &&
                           problem.place.file == unit_->main()))
                found_.diagnostics.add(problem);
        for (const ScannedFile* file : std::span(preprocessor.files()).subspan(1))
            found_.includes.push_back(file->source());
        std::vector<ConditionId> causes;
        for (const SkippedBranch& branch : preprocessor.skippedBranches()) {
            if (branch.file->source() != unit_->main())
                continue;
            found_.inactive.push_back(branch.span());
            causes.push_back(branch.cause);
        }
        found_.testedMacros = preprocessor.conditions().testedMacros(causes);
        for (const PpToken& token : unit_->tokens())
            if (token.kind == PpKind::String && unit_->isInMain(token) &&
                token.text.find('.') != std::string_view::npos)
                found_.namedFiles.push_back(asPath(token.content()));
    }

    static std::string asPath(std::string_view literal) {
        std::string path;
        for (const char c : literal)
            if (c != '\\' || !path.ends_with('/'))
                path += c == '\\' ? '/' : c;
        return path;
    }

    Unit::Sources sources_;
    std::shared_ptr<Unit> unit_;
    std::vector<std::shared_ptr<CppSignature>> built_;
    CppFindings found_;
    std::map<const code::Statement*, std::vector<size_t>> byStatement_;
    std::map<std::string, std::string> functionsByName_;
    std::map<std::string, size_t> namesakes_;
    bool lacksDeclarations_ = false;
};

} // namespace

CppFindings readCpp(const SourcePtr& file, const Environment& environment, const std::vector<std::string>& with,
                    const std::shared_ptr<IncludeCache>& includes) {
    CppFindings refusal;
    Unit::Sources sources{file, environment, includes};
    for (const std::string& path : with) {
        const Result<const ScannedFile*> other = includes->find({}, path);
        if (!other || !*other)
            refusal.diagnostics.add({Rule::MissingInclude,
                                     Severity::Error,
                                     {file, {}},
                                     formatted("{}, whose definitions are to be used, cannot be read: {}",
                                               inQuotes(path), other ? "there is no such file" : other.error())});
        else if (!isSameFile(path, file->path()))
            sources.others.push_back(*other);
    }
    try {
        if (!refusal.diagnostics.hasErrors())
            return Reader(std::move(sources)).read();
    } catch (const LimitReached& limit) {
        refusal.diagnostics.add(Rule::InputLimit, limit.place, limit.what());
    } catch (const OutOfSteps&) {
        refusal.diagnostics.add(Rule::InputLimit, {file, {}},
                                "working out the file's constants passes a limit on steps or depth");
    }
    return refusal;
}

bool mayBuildSignature(std::string_view text) {
    constexpr std::string_view clues[]{"ROOT_SIGNATURE", "ROOT_PARAMETER", "DESCRIPTOR_RANGE", "SHADER_VISIBILITY",
                                       "RootSig",        "rootSig",        "root_sig"};
    return std::ranges::any_of(clues, [&](std::string_view clue) { return text.find(clue) != std::string_view::npos; });
}

} // namespace rootsig
