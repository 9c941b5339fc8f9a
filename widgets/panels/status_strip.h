#pragma once

#include "widgets/panels/panel.h"

class QLabel;

namespace rootsig::ui {

/// The DWORD meter, what the signature needs of the hardware, and the count of problems.
class StatusStrip : public Panel {
    Q_OBJECT

public:
    explicit StatusStrip(Workspace& workspace);

signals:
    void problemsClicked();

protected:
    void refresh() override;
    void showSelection() override { meter_->update(); }
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintMeter();

    QWidget* meter_ = new QWidget;
    QLabel* size_;
    QLabel* needs_;
    QLabel* problemIcon_;
    QLabel* problems_;
};

} // namespace rootsig::ui
