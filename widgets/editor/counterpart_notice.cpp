#include "widgets/editor/counterpart_notice.h"

#include "widgets/common/qt_text.h"
#include "widgets/common/run_in_background.h"

namespace rootsig::ui {
namespace {

QString titleOf(const Counterpart& counterpart) {
    return CounterpartNotice::tr("%1 with %2").arg(qt(counterpart.name), qt(describe(counterpart.selection)));
}

} // namespace

CounterpartNotice::CounterpartNotice(Workspace& workspace, Document& document)
    : workspace_(workspace), document_(document) {
    constexpr int pauseMs = 500;
    pause_.setSingleShot(true);
    pause_.setInterval(pauseMs);
    connect(&pause_, &QTimer::timeout, this, &CounterpartNotice::look);
    connect(&document.buffer(), &QTextDocument::contentsChange, &pause_, qOverload<>(&QTimer::start));
    connect(&document, &Document::reloaded, this, &CounterpartNotice::startAfresh);
    startAfresh();
}

void CounterpartNotice::startAfresh() {
    baseline_ = makeSource(document_.path().toStdString(), document_.buffer().text());
    hide();
}

void CounterpartNotice::look() {
    if (isLooking_ || !document_.isCurrent())
        return pause_.start();
    const SnapshotPtr snapshot = document_.snapshot();
    if (document_.kind() != InputKind::Source)
        return;
    isLooking_ = true;
    const auto look = [snapshot, baseline = baseline_] { return counterpartsLeftBehind(baseline, snapshot->analysis); };
    runInBackground(this, look, [this, snapshot, baseline = baseline_](const std::vector<Counterpart>& counterparts) {
        isLooking_ = false;
        if (pause_.isActive() || baseline != baseline_)
            return;
        if (!counterparts.empty())
            return tell(counterparts);
        hide();
        // Half-typed text is nothing to compare with.
        const std::vector<FoundSignature>& signatures = snapshot->analysis.signatures;
        if (!signatures.empty() && std::ranges::all_of(signatures, &FoundSignature::wellFormed))
            baseline_ = snapshot->analysis.input.file;
    });
}

void CounterpartNotice::tell(std::vector<Counterpart> counterparts) {
    constexpr qsizetype mostNamed = 3;
    std::erase_if(counterparts,
                  [this](const Counterpart& counterpart) { return dismissed_.contains(titleOf(counterpart)); });
    if (counterparts.empty())
        return hide();
    QStringList titles;
    for (const Counterpart& counterpart : counterparts)
        titles << titleOf(counterpart);
    QStringList named = titles.mid(0, mostNamed);
    if (titles.size() > mostNamed)
        named << tr("and %1 more").arg(titles.size() - mostNamed);
    const auto showFirst = [this, counterpart = counterparts.front()] {
        workspace_.showBranch(counterpart.selection);
        workspace_.reveal(counterpart.place);
    };
    const bool one = counterparts.size() == 1;
    say(Severity::Warning,
        (one ? tr("Your edit did not reach a counterpart in another #if branch: %1.")
             : tr("Your edit did not reach counterparts in other #if branches: %1."))
            .arg(named.join("; ")),
        {{one ? tr("Show It") : tr("Show the First"), showFirst},
         {tr("Close"), [this, titles] { dismissed_ << titles; }}});
}

} // namespace rootsig::ui
