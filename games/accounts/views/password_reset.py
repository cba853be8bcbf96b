"""Resetting a password by e-mail. These pages exist only where a mail server is configured."""

from typing import Any

from axes.utils import reset as forget_failed_logins
from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path, reverse_lazy
from django.views import View

from games import pacing
from games.common import links
from games.players import quotas

MAILS_PER_HOUR = 5


class NeedsMail(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_URL:
            raise Http404
        return super().dispatch(request, *args, **kwargs)


class AskForLinkForm(PasswordResetForm):
    def send_mail(self, *args: Any, **kwargs: Any) -> None:
        pacing.step_aside()  # A mail server may take seconds.
        super().send_mail(*args, **kwargs)


class AskForLink(NeedsMail, auth_views.PasswordResetView):
    form_class = AskForLinkForm
    template_name = "accounts/reset_ask.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        # Counted whether or not an account has the address, so that a refusal tells nothing.
        asker, mailbox = quotas.address_key(self.request), form.cleaned_data["email"].casefold()
        quotas.check_hourly(asker, limit=settings.RESETS_PER_ADDRESS, what="password resets")
        quotas.check_hourly(mailbox, limit=MAILS_PER_HOUR, what="e-mails to one mailbox")
        # The link is opened on any device, and a request's Host may be anybody's invention.
        protocol, _, domain = links.origin(self.request).partition("://")
        self.extra_email_context = {"protocol": protocol, "domain": domain}
        return super().form_valid(form)


class LinkSent(NeedsMail, auth_views.PasswordResetDoneView):
    template_name = "accounts/reset_sent.html"


class ChoosePassword(NeedsMail, SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/reset_choose.html"
    success_url = reverse_lazy("login")
    success_message = "Your password is changed. Log in with the new one."

    def form_valid(self, form: Any) -> HttpResponse:
        forget_failed_logins(username=form.user.folded_name)
        return super().form_valid(form)


urlpatterns = [
    path("accounts/reset/", AskForLink.as_view(), name="password_reset"),
    path("accounts/reset/sent/", LinkSent.as_view(), name="password_reset_done"),
    path(
        "accounts/reset/<uidb64>/<token>/", ChoosePassword.as_view(), name="password_reset_confirm"
    ),
]
