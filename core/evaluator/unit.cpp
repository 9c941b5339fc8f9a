#include "core/evaluator/unit.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/evaluator/standard_library.h"

#include <set>

namespace rootsig::cpp {
namespace {

/// From the first token in a stretch of text to the last.
std::optional<Span> tokensIn(const SourcePtr& file, Span stretch) {
    TextPool pool;
    PpLexer lexer(file, stretch.begin, stretch.end, pool);
    std::optional<Span> span;
    for (PpToken token = lexer.next(); token.kind != PpKind::End; token = lexer.next()) {
        if (token.is("#"))
            return std::nullopt;
        span = Span{span ? span->begin : token.begin, token.end};
    }
    return span;
}

} // namespace

Library::Library(std::string_view code, std::string macros, bool (*replaces)(std::string_view),
                 bool (*isWatched)(std::string_view))
    : source_(makeSource("<built in>", formatted("{}{}", standardLibrary(), code))), macros_(std::move(macros)),
      replaces_(replaces), isWatched_(isWatched) {
    PpLexer lexer(source_, 0, source_->content().size(), pool_);
    for (PpToken token = lexer.next(); token.kind != PpKind::End; token = lexer.next())
        tokens_.push_back(token);
}

Unit::Unit(Sources sources, const Library& library, Reach::IsWanted isWanted)
    : library_(library), sources_(std::move(sources)), main_(sources_.main),
      preprocessor_(main_,
                    std::array{PredefinedMacros{systemMacros(isC()) + library.macros_},
                               PredefinedMacros{configurationMacros, Override::Freely}},
                    sources_.environment, *sources_.includes, diagnostics_) {
    preprocessor_.ignoreIncludes([&](const HeaderName& header, bool exists) {
        const std::string name = lowercased(std::string_view(header.path).substr(header.path.find_last_of("/\\") + 1));
        return library_.replaces_(name) || (header.angled && (!exists || name.find('.') == std::string::npos));
    });
    readTokens();
    markContestedNames();
    std::vector<const SourcePtr*> files{&main()};
    for (const ScannedFile* other : sources_.others)
        files.push_back(&other->source());
    evaluator_.emplace(Evaluator::Setup{std::move(files), library.isWatched_,
                                        [this](const PpToken& token) { return isPacked(token); },
                                        isC() || !preprocessor_.unseenSource()});
    code::Parser& parser = evaluator_->program().parser;
    code::Declarations all = parser.parseFile(library.tokens_);
    std::ranges::copy(parser.parseFile(tokens_), std::back_inserter(all));
    evaluator_->declare(std::move(all), isWanted);
}

bool Unit::isC() const {
    return extensionOf(sources_.main->path()) == "c";
}

void Unit::readTokens() {
    // Compiled shaders and tables come as long lists of numbers, which say nothing here.
    constexpr size_t longestList = 512;
    // Untouched room costs nothing, and growing would copy them all several times.
    tokens_.reserve(limits::codeTokens / 8);
    size_t inList = 0;
    for (size_t other = 0;; preprocessor_.append(*sources_.others[other++])) {
        while (tokens_.emplace_back(preprocessor_.next()).kind != PpKind::End) {
            PpToken& token = tokens_.back();
            preprocessor_.dependencies().clear();
            token.uncertain = false;
            const bool goesOn = token.kind == PpKind::Number || (inList > 0 && token.is(","));
            inList = goesOn ? inList + 1 : 0;
            if (inList == longestList) {
                token.text = "...";
                token.kind = PpKind::Punctuator;
            }
            if (inList > longestList)
                tokens_.pop_back();
            if (tokens_.size() > limits::codeTokens)
                throw LimitReached({main(), {}},
                                   formatted("the code passes the limit of {} tokens", limits::codeTokens));
        }
        tokens_.pop_back();
        if (other == sources_.others.size())
            return;
    }
}

/// Any condition after a missing header is open, but that matters only for a name that it could define otherwise: one
/// that the branch left out defines too, or a macro that is only a default.
void Unit::markContestedNames() {
    if (!preprocessor_.unseenSource())
        return;
    const ConditionGraph& conditions = preprocessor_.conditions();
    MacroTable& macros = preprocessor_.macros();
    std::unordered_set<std::string_view> contested;
    for (const SkippedBranch& branch : preprocessor_.skippedBranches()) {
        PpLexer lexer(branch.file->source(), branch.span().begin, branch.span().end, macros.pool);
        for (PpToken last, token; conditions[branch.cause].uncertainty && (token = lexer.next()).kind != PpKind::End;
             last = token)
            if (last.text == "define" || token.is("="))
                contested.insert(token.is("=") ? last.text : token.text);
    }
    std::set<std::pair<const SourcePtr*, size_t>> contestedLiterals;
    for (const auto& [name, entry] : macros.entries())
        if (entry.definition && entry.definition->form == MacroForm::ObjectLike && !entry.onCommandLine &&
            !(*entry.definition->operand.file)->path().starts_with('<') && conditions[entry.condition].uncertainty &&
            (entry.override == Override::Value || contested.contains(name)))
            for (const PpToken& token : macros.macroOf(*entry.definition).body)
                contestedLiterals.emplace(token.file, token.begin);
    for (PpToken& token : tokens_)
        token.uncertain = token.kind == PpKind::Identifier
                              ? !contested.empty() && contested.contains(token.text)
                              : token.kind == PpKind::Number && contestedLiterals.contains({token.file, token.begin});
}

bool Unit::isPacked(const PpToken& token) const {
    for (const ScannedFile* file : preprocessor_.files()) {
        if (&file->source() != token.file)
            continue;
        int depth = 0;
        for (const Directive& directive : file->directives())
            if (directive.kind == DirectiveKind::Pragma && directive.operand.text == "pack" &&
                directive.span.end < token.begin)
                depth +=
                    directive.text().find("pop") != std::string_view::npos || directive.text().ends_with("()") ? -1 : 1;
        return depth > 0;
    }
    return false;
}

std::vector<Symbol*> Unit::rootsIn(const SourcePtr& file) {
    Program& program = evaluator_->program();
    Reach& reach = evaluator_->reach();
    program.declareMembersIn(&file);
    std::unordered_map<const code::Declaration*, Symbol*> unvisited;
    const std::vector<Symbol*> functions = program.functions();
    for (Symbol* function : functions)
        if (function->declaration->name->file == &file && reach.leadsToWanted(*function->declaration))
            unvisited.emplace(function->declaration, function);
    std::vector<Symbol*> calleesFirst;
    const std::function<void(const code::Declaration*)> visit = [&](const code::Declaration* function) {
        const auto node = unvisited.extract(function);
        if (!node)
            return;
        std::ranges::for_each(reach.calleesOf(*function), visit);
        calleesFirst.push_back(node.mapped());
    };
    for (auto function = functions.rbegin(); function != functions.rend(); ++function)
        visit((*function)->declaration);
    return {calleesFirst.rbegin(), calleesFirst.rend()};
}

std::vector<Symbol*> Unit::wantedVariables() {
    std::vector<Symbol*> own;
    for (Symbol* variable : evaluator_->program().variables())
        if (const code::Declaration& declaration = *variable->declaration;
            isInMain(*declaration.name) && declaration.initializer &&
            std::ranges::any_of(declaration.head, evaluator_->reach().isWanted(), &PpToken::text))
            own.push_back(variable);
    return own;
}

bool Unit::comesFromMacro(const PpToken& token) const {
    if (token.synthetic)
        return true;
    const Macro* macro = preprocessor_.macroOf(token);
    // A macro's argument stands where it was written.
    return macro && (!macro->functionLike || std::ranges::any_of(preprocessor_.files(), [&](const ScannedFile* file) {
               const auto directive = std::ranges::upper_bound(file->directives(), size_t{token.begin}, {},
                                                               [](const Directive& each) { return each.span.end; });
               return &file->source() == token.file && directive != file->directives().end() &&
                      directive->span.contains(token.begin);
           }) || (*token.file)->path().starts_with('<'));
}

std::optional<Place> Unit::exactPlaceOf(code::Tokens tokens) const {
    if (tokens.empty() || isBuiltIn(tokens.front()))
        return std::nullopt;
    // An end that comes from a macro is found from the token beside it, which then must not.
    const PpToken* first = &tokens.front();
    const PpToken* last = &tokens.back();
    const PpToken* left = comesFromMacro(*first) && first != tokens_.data() ? first - 1 : first;
    const PpToken* right = comesFromMacro(*last) && last != &tokens_.back() ? last + 1 : last;
    const Span stretch{left == first ? left->begin : left->end, right == last ? right->end : right->begin};
    if (comesFromMacro(*left) || comesFromMacro(*right) || left->file != right->file || stretch.begin >= stretch.end)
        return std::nullopt;
    const std::optional<Span> span = tokensIn(*left->file, stretch);
    return span ? std::optional(Place{*left->file, *span}) : std::nullopt;
}

Place Unit::placeOf(code::Tokens tokens) const {
    if (const std::optional<Place> exact = exactPlaceOf(tokens))
        return *exact;
    if (tokens.empty() || isBuiltIn(tokens.front()))
        return {main(), {}};
    const PpToken* shown = &tokens.front();
    while (comesFromMacro(*shown) && shown != tokens_.data())
        --shown;
    // The macro's name is what follows the last token that was written out.
    TextPool pool;
    const PpToken next = PpLexer(*shown->file, shown->end, (*shown->file)->content().size(), pool).next();
    return (shown != &tokens.front() && next.kind == PpKind::Identifier ? next : *shown).place();
}

} // namespace rootsig::cpp
