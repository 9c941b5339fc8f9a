#include "core/diff/set_diff.h"

#include "core/binary/pack.h"
#include "core/binary/rts0.h"
#include "core/fit/fit.h"
#include "core/formats/hlsl/signature_string.h"

#include <algorithm>
#include <set>

namespace rootsig {
namespace {

/// A file, a name and a branch.
using MemberKey = std::array<std::string_view, 3>;

class Pairer {
public:
    Pairer(std::span<const SetMember> before, std::span<const SetMember> after) : sides_{before, after} {}

    std::vector<MemberPair> run() {
        // A container moves whenever one before it changes its size.
        pairBy([](const SetMember& member) {
            return member.packed.empty() ? std::vector<MemberKey>()
                                         : std::vector<MemberKey>{{member.file, member.packed}};
        });
        pairBy([](const SetMember& member) {
            return std::vector<MemberKey>{{member.file, member.names[0], member.branch}};
        });
        // An entry point may have been given another macro, or a macro another name.
        pairBy([](const SetMember& member) {
            std::vector<MemberKey> keys;
            keys.reserve(member.names.size());
            for (const std::string& name : member.names)
                keys.push_back({member.file, name, member.branch});
            return keys;
        });
        // Its condition was rewritten, or it has moved to another file.
        pairBy([](const SetMember& member) { return std::vector<MemberKey>{{member.file, member.names[0]}}; }, true);
        pairBy(
            [](const SetMember& member) {
                return member.isBorrowed ? std::vector<MemberKey>()
                                         : std::vector<MemberKey>{{"", member.names[0], member.branch}};
            },
            true);
        pairBy(
            [](const SetMember& member) {
                return member.packed.empty() ? std::vector<MemberKey>() : std::vector<MemberKey>{{member.file}};
            },
            true);
        for (const size_t side : {0, 1})
            addUnpaired(side);
        return std::move(pairs_);
    }

private:
    /// Namesakes pair in their order, or with `onlyIfAlone` not at all.
    void pairBy(const std::function<std::vector<MemberKey>(const SetMember&)>& keysOf, bool onlyIfAlone = false) {
        std::map<MemberKey, std::array<std::vector<const SetMember*>, 2>> waiting;
        for (const size_t side : {0, 1})
            for (const SetMember& member : sides_[side])
                for (const MemberKey& key : paired_.contains(&member) ? std::vector<MemberKey>() : keysOf(member))
                    waiting[key][side].push_back(&member);
        for (auto& [key, members] : waiting) {
            for (std::vector<const SetMember*>& side : members)
                std::erase_if(side, [&](const SetMember* member) { return paired_.contains(member); });
            const auto& [olds, news] = members;
            if (onlyIfAlone && (olds.size() != 1 || news.size() != 1))
                continue;
            for (size_t index = 0; index < std::min(olds.size(), news.size()); ++index) {
                pairs_.push_back({olds[index], news[index]});
                paired_.insert({olds[index], news[index]});
            }
        }
    }

    void addUnpaired(size_t side) {
        std::map<MemberKey, const SetMember*> others;
        std::set<std::string_view> otherNames;
        std::set<MemberKey> otherPacked;
        for (const SetMember& other : sides_[1 - side]) {
            others.try_emplace({other.file, other.names[0], other.branch}, &other);
            otherNames.insert(other.names[0]);
            if (!other.packed.empty())
                otherPacked.insert({other.file, other.packed});
        }
        for (const SetMember& member : sides_[side]) {
            if (paired_.contains(&member))
                continue;
            // A branch is only listed where it makes a difference, so on the other side it gave the usual signature.
            const auto usual = member.branch.empty() ? others.end() : others.find({member.file, member.names[0]});
            const SetMember* other = usual == others.end() ? nullptr : usual->second;
            // One more or one less user of a signature is no change to it.
            const bool isOnlyAUser = (member.isBorrowed && otherNames.contains(member.names[0])) ||
                                     otherPacked.contains({member.file, member.packed});
            if (other || !isOnlyAUser)
                pairs_.push_back(side == 0 ? MemberPair{&member, other} : MemberPair{other, &member});
        }
    }

    std::array<std::span<const SetMember>, 2> sides_;
    std::set<const SetMember*> paired_;
    std::vector<MemberPair> pairs_;
};

const SetMember& newestOf(const MemberPair& pair) {
    return pair.after ? *pair.after : *pair.before;
}

/// Keeps a borrowed signature only where its file makes something of it that no pair before has said.
void dropRepeats(std::vector<MemberPair>& pairs) {
    const auto isBorrowed = [](const MemberPair& pair) {
        return (!pair.before || pair.before->isBorrowed) && (!pair.after || pair.after->isBorrowed);
    };
    const auto identityOf = [](const SetMember* member) {
        return member ? std::pair<std::string_view, size_t>(member->names[0], member->sourceHash)
                      : std::pair<std::string_view, size_t>();
    };
    std::ranges::stable_partition(pairs, std::not_fn(isBorrowed));
    std::set<std::array<std::pair<std::string_view, size_t>, 2>> seen;
    std::vector<MemberPair> kept;
    for (MemberPair& pair : pairs)
        if (seen.insert({identityOf(pair.before), identityOf(pair.after)}).second || !isBorrowed(pair))
            kept.push_back(std::move(pair));
    pairs = std::move(kept);
}

void compare(MemberPair& pair) {
    if (!pair.before || !pair.after) {
        pair.change = pair.before ? Change::Removed : Change::Added;
        return;
    }
    // What nobody has touched is the same, whatever is unknown or wrong in it.
    if (pair.before->sourceHash == pair.after->sourceHash && pair.before->model == pair.after->model)
        return;
    pair.change = Change::Unknown;
    if (pair.isBlocked())
        return;
    pair.diff = diffSignatures(pair.before->model, pair.after->model);
    if (pair.diff.differs() || pair.diff.isEqual())
        pair.change = pair.diff.differs() ? Change::Changed : Change::Same;
}

size_t hashOfSource(const Analysis& analysis, const FoundSignature& found) {
    const std::hash<std::string_view> hash;
    if (!found.frontEnd->isInStoredForm())
        return hash(stringOf(found).text);
    size_t all = hash(analysis.input.file->content());
    for (const SourcePtr& include : analysis.includes)
        all += hash(include->content());
    return all;
}

} // namespace

SetMember memberOf(const Analysis& analysis, const FoundSignature& found) {
    SetMember member{analysis.input.file->path(), {}};
    for (const Declaration& declaration : found.declarations)
        if (std::ranges::count(member.names, declaration.name) == 0)
            member.names.push_back(declaration.name);
    member.branch = describe(found.selection);
    const SourcePtr& home = found.declarations.front().place.file;
    member.isBorrowed = home != analysis.input.file && !home->isBinary();
    if (home->isBinary() && found.subobjectName().empty() && parsePackAddress(home->path()))
        member.packed = writeRts0(found.model());
    member.model = found.model();
    member.variables = variablesOf(found.fit);
    member.sourceHash = hashOfSource(analysis, found);
    return member;
}

bool MemberPair::isBlocked() const {
    return change == Change::Unknown && (!before->errors.empty() || !after->errors.empty());
}

std::vector<MemberPair> diffSets(std::span<const SetMember> before, std::span<const SetMember> after) {
    std::vector<MemberPair> pairs = Pairer(before, after).run();
    const auto order = [](const MemberPair& pair) {
        const SetMember& member = newestOf(pair);
        return MemberKey{member.file, member.names[0], member.branch};
    };
    std::ranges::stable_sort(pairs, {}, order);
    dropRepeats(pairs);
    std::ranges::stable_sort(pairs, {}, order);
    std::ranges::for_each(pairs, compare);
    return pairs;
}

} // namespace rootsig
