#pragma once

#include "core/analysis/counterparts.h"
#include "widgets/document/workspace.h"
#include "widgets/editor/notice_bar.h"

#include <QCoreApplication>

namespace rootsig::ui {

/// Says when edits leave a signature's counterpart in another branch behind. It looks on another thread, once typing
/// pauses.
class CounterpartNotice : public NoticeBar {
    Q_DECLARE_TR_FUNCTIONS(CounterpartNotice)

public:
    CounterpartNotice(Workspace& workspace, Document& document);

private:
    void startAfresh();
    void look();
    void tell(std::vector<Counterpart> counterparts);

    Workspace& workspace_;
    Document& document_;
    /// The text when no counterpart was behind.
    SourcePtr baseline_;
    /// Some namesakes are meant to differ.
    QStringList dismissed_;
    QTimer pause_;
    bool isLooking_ = false;
};

} // namespace rootsig::ui
