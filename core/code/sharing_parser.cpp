#include "core/code/sharing_parser.h"

#include <mutex>

namespace rootsig::code {
namespace {

constexpr size_t mostVariants = 16;
constexpr size_t mostJoinedTokens = limits::codeTokens;

} // namespace

std::vector<SharingParser::Piece> SharingParser::piecesOf(const ExpandedCode& code) {
    std::vector<Piece> pieces;
    size_t taken = 0;
    const auto takeOwn = [&](size_t end) {
        if (end > taken)
            pieces.push_back({Tokens(code.own).subspan(taken, end - taken)});
        taken = end;
    };
    for (const auto& [position, passage] : code.passages) {
        takeOwn(position);
        pieces.push_back({passage->tokens, passage});
    }
    takeOwn(code.own.size());
    return pieces;
}

PpTokens SharingParser::join(Pieces pieces) {
    size_t count = 0;
    for (const Piece& piece : pieces)
        count += piece.tokens.size();
    PpTokens tokens;
    tokens.reserve(count);
    // Each piece numbers its runs by itself, and no run reaches into another piece.
    uint32_t unusedRun = 0;
    for (const Piece& piece : pieces) {
        const uint32_t firstRun = unusedRun;
        for (const PpToken& token : piece.tokens)
            unusedRun = std::max(unusedRun, (tokens.emplace_back(token).run += firstRun) + 1);
    }
    return tokens;
}

Tokens SharingParser::sharedTokensOf(Pieces pieces) {
    if (!std::ranges::all_of(pieces, &Piece::passage))
        return {};
    if (pieces.size() == 1)
        return pieces.front().tokens;
    std::vector<const Passage*> passages;
    std::ranges::transform(pieces, std::back_inserter(passages), &Piece::passage);
    std::shared_lock reading(cache_.mutex_);
    if (const auto known = cache_.joined_.find(passages); known != cache_.joined_.end())
        return known->second;
    if (cache_.joinedTokens_ > mostJoinedTokens)
        return {};
    reading.unlock();
    PpTokens tokens = join(pieces);
    const std::unique_lock writing(cache_.mutex_);
    cache_.joinedTokens_ += tokens.size();
    return cache_.joined_.try_emplace(std::move(passages), std::move(tokens)).first->second;
}

const SyntaxCache::Part* SharingParser::findPart(Tokens tokens) const {
    const auto suits = [&](const Part& part) {
        return parser_.types_.suit(part.parser.types_) && parser_.templates_.suit(part.parser.templates_);
    };
    const std::shared_lock lock(cache_.mutex_);
    const auto variants = cache_.parts_.find(tokens.data());
    if (variants == cache_.parts_.end())
        return nullptr;
    const auto part = std::ranges::find_if(variants->second, suits);
    return part == variants->second.end() ? nullptr : &*part;
}

const SyntaxCache::Part& SharingParser::addPart(Tokens tokens, const std::function<void(Part&)>& parse) {
    std::list<Part> made;
    Part& part = made.emplace_back(Part{Parser(parser_.language_)});
    part.parser.types_.standOn(&parser_.types_);
    part.parser.templates_.standOn(&parser_.templates_);
    parse(part);
    part.parser.types_.standOn(nullptr);
    part.parser.templates_.standOn(nullptr);
    const std::unique_lock lock(cache_.mutex_);
    std::list<Part>& variants = cache_.parts_[tokens.data()];
    std::list<Part>& owner = variants.size() < mostVariants ? variants : unshared_;
    owner.splice(owner.end(), made);
    return part;
}

const SyntaxCache::Part& SharingParser::sharedPart(Tokens tokens, const std::function<void(Part&)>& parse) {
    const Part* known = findPart(tokens);
    const Part& part = known ? *known : addPart(tokens, parse);
    parser_.types_.learn(part.parser.types_);
    parser_.templates_.learn(part.parser.templates_);
    return part;
}

bool SharingParser::parseSection(Pieces pieces, Declarations& into) {
    const Tokens shared = sharedTokensOf(pieces);
    // What is included twice is declared twice.
    if (!shared.empty() && shared_.emplace(shared.data() + shared.size(), shared.data()).second) {
        const Part& part = sharedPart(shared, [&](Part& made) { made.declarations = made.parser.parseFile(shared); });
        into.insert(into.end(), part.declarations.begin(), part.declarations.end());
        return part.parser.in_.needsNoMore();
    }
    const Tokens own =
        pieces.size() == 1 && !pieces.front().passage ? pieces.front().tokens : joined_.emplace_back(join(pieces));
    std::ranges::copy(parser_.parseFile(own), std::back_inserter(into));
    return parser_.in_.needsNoMore();
}

Declarations SharingParser::parseFile(const ExpandedCode& code) {
    const std::vector<Piece> pieces = piecesOf(code);
    Declarations all;
    ptrdiff_t openBraces = 0;
    for (auto first = pieces.begin(), piece = first; piece != pieces.end(); ++piece) {
        const bool isLast = piece + 1 == pieces.end();
        if (!isLast) {
            openBraces += piece->passage ? piece->passage->openedBraces : bracesOpenedBy(piece->tokens);
            if (openBraces != 0 || !(piece->tokens.back().is(";") || piece->tokens.back().is("}")))
                continue;
        }
        if (!parseSection({first, piece + 1}, all) && !isLast) {
            // It only looked like the end of a declaration.
            parser_ = Parser(parser_.language_);
            return parser_.parseFile(joined_.emplace_back(join(pieces)));
        }
        first = piece + 1;
    }
    return all;
}

const Statement& SharingParser::bodyOf(const Declaration& function) {
    const Statement*& body = bodies_[&function];
    if (body)
        return *body;
    const auto around = shared_.upper_bound(function.body.data());
    const bool isShared = around != shared_.end() && !std::less()(function.body.data(), around->second);
    const auto parse = [&](Part& part) { part.body = &part.parser.bodyOf(function); };
    return *(body = isShared ? sharedPart(function.body, parse).body : &parser_.bodyOf(function));
}

} // namespace rootsig::code
