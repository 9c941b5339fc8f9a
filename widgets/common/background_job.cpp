#include "widgets/common/background_job.h"

#include "widgets/common/controls.h"

namespace rootsig::ui {

BackgroundJob::BackgroundJob()
    : summary_(plainLabel()), cancel_(toolButton(tr("Cancel"), this, [this] {
          cancel();
          setSummary(tr("Cancelled"));
      })) {
    summary_->setWordWrap(true);
    cancel_->setObjectName("cancel");
    setLayout(rowOf({summary_, progress_, cancel_}, 0));
    setRunning(nullptr);
}

void BackgroundJob::setSummary(const QString& text) {
    summary_->setText(text);
}

void BackgroundJob::cancel() {
    if (watcher_)
        watcher_->cancel();
    setRunning(nullptr);
}

void BackgroundJob::setRunning(QFutureWatcherBase* watcher) {
    watcher_ = watcher;
    summary_->setVisible(watcher == nullptr);
    progress_->setVisible(watcher != nullptr);
    cancel_->setVisible(watcher != nullptr);
}

void BackgroundJob::follow(QFutureWatcherBase* watcher) {
    cancel();
    setRunning(watcher);
    progress_->setRange(0, 0);
    connect(watcher, &QFutureWatcherBase::progressRangeChanged, progress_, &QProgressBar::setRange);
    connect(watcher, &QFutureWatcherBase::progressValueChanged, progress_, &QProgressBar::setValue);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher] {
        if (watcher == watcher_)
            setRunning(nullptr);
        watcher->deleteLater();
    });
}

} // namespace rootsig::ui
