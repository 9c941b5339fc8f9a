#pragma once

#include "core/calls/draw.h"
#include "core/fit/consumers.h"
#include "core/model/route.h"

namespace rootsig {

struct TableUse {
    size_t step = 0;
    size_t element = 0;
    HeapSlot start;
};

/// What a list holds between a reset and its submission.
struct Recording {
    struct Launch {
        size_t step = 0;
        /// "DrawInstanced", "Dispatch".
        std::string kind;
    };

    std::vector<TableUse> tables = {};
    std::vector<Launch> launches = {};
    std::optional<size_t> submitted = {};
};

struct DataChange {
    size_t step = 0;
    /// It has no bytes if the call does not show which are written.
    ResourcePart written;
    bool byCpu = false;
};

/// A variable of the shaders that a draw runs.
struct Wanted {
    std::string name;
    Binding binding;
    std::optional<Usage> usage = {};
    /// There is no shader, and these are registers of the signature.
    bool isAssumed = false;
};

/// `kind` is that of a `Recording::Launch`.
std::vector<Wanted> wantedBy(std::string_view kind, std::span<const Consumer> consumers, const RegisterFinder& finder);

/// Works out what each variable gets, and whether the signature's promises are kept. Neither is settled before the list
/// has finished running, so it writes into earlier steps.
class Deliveries {
public:
    Deliveries(const Signature& signature, Shaders shaders, Draw& draw);

    /// What must hold as soon as a table is set.
    void checkTable(const TableUse& table);
    void noteChange(const DataChange& change) { changes_[change.written.name].push_back(change); }
    /// When the list has finished. One that was never submitted runs now.
    void settle(const Recording& recording);

private:
    /// The steps of a draw and of its list's submission.
    struct Times {
        size_t launch = 0;
        size_t submission = 0;
    };

    uint64_t servedUpTo(size_t element, RegisterClass type, uint64_t offset) const;
    std::optional<uint64_t> firstUnfitSlot(const TableUse& table, Slots range) const;
    void deliver(const Wanted& wanted, Times times);
    void deliverRootArgument(Delivery& delivery, const Wanted& wanted, Times times);
    void deliverFromTable(const Delivery& first, const Wanted& wanted, Times times);
    void readSlot(Delivery& delivery, Times times);
    void reportUnset(Delivery& delivery, DrawStep& step);
    void checkStaticDescriptors(const TableUse& table);
    void checkData(Delivery& delivery, const ResourcePart& read, Times times);
    uint32_t promiseAt(const ElementPath& path) const;

    const Signature& signature_;
    RegisterFinder finder_;
    std::vector<Consumer> consumers_;
    Draw& draw_;
    std::map<std::string, std::vector<DataChange>> changes_;
    /// For a table and a type, the offsets that its ranges of that type have: the end of each stretch, by its first.
    std::map<std::pair<size_t, RegisterClass>, std::map<uint64_t, uint64_t>> served_;
};

/// The method that runs a shader of this stage: "DrawInstanced", "Dispatch", "DispatchMesh" or "DispatchRays".
std::string_view launchOf(Stage stage);

/// "slot 2 of heap".
std::string describeSlot(const Draw& draw, HeapSlot slot);

/// A step keeps one mistake for each rule and element.
void reportMistake(DrawStep& step, Rule rule, std::string message, std::optional<ElementPath> element = {});

} // namespace rootsig
