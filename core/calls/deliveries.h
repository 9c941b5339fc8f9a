#pragma once

#include "core/calls/draw.h"
#include "core/fit/consumers.h"
#include "core/model/route.h"

#include <set>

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
    std::string resource;
    bool byCpu = false;
    /// Otherwise the call does not show which bytes are written.
    bool isWhole = false;
};

/// Works out what each variable gets, and whether the signature's promises are kept. Neither is settled before the list
/// has finished running, so it writes into earlier steps.
class Deliveries {
public:
    Deliveries(const Signature& signature, Shaders shaders, Draw& draw);

    /// What must hold as soon as a table is set.
    void checkTable(const TableUse& table);
    void noteChange(const DataChange& change) { changes_[change.resource].push_back(change); }
    /// The buffer is used in parts, as a ring is, so a write need not touch what a draw reads.
    void noteParts(const std::string& buffer) { parted_.insert(buffer); }
    /// When the list has finished. One that was never submitted runs now.
    void settle(const Recording& recording);

private:
    /// A variable, with the one register that is being delivered.
    struct Wanted {
        std::string name;
        Binding binding;
        std::optional<Usage> usage = {};
    };
    /// The steps of a draw and of its list's submission.
    struct Times {
        size_t launch = 0;
        size_t submission = 0;
    };

    std::vector<Wanted> wantedBy(std::string_view kind) const;
    void deliver(const Wanted& wanted, Times times);
    void deliverRootArgument(Delivery& delivery, const Wanted& wanted, Times times);
    void deliverFromTable(const Delivery& first, const Wanted& wanted, Times times);
    void readSlot(Delivery& delivery, Times times);
    void reportUnset(Delivery& delivery, DrawStep& step);
    void checkStaticDescriptors(const TableUse& table);
    void checkData(Delivery& delivery, Times times);
    uint32_t promiseAt(const ElementPath& path) const;

    const Signature& signature_;
    RegisterFinder finder_;
    std::vector<Consumer> consumers_;
    Draw& draw_;
    std::map<std::string, std::vector<DataChange>> changes_;
    std::set<std::string> parted_;
};

/// The method that runs a shader of this stage: "DrawInstanced", "Dispatch", "DispatchMesh" or "DispatchRays".
std::string_view launchOf(Stage stage);

/// "slot 2 of heap".
std::string describeSlot(const Draw& draw, HeapSlot slot);

/// A step keeps one mistake for each rule and element.
void reportMistake(DrawStep& step, Rule rule, std::string message, std::optional<ElementPath> element = {});

} // namespace rootsig
