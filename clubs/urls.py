from django.urls import path

from clubs.views import joining, meetings, members, pages

app_name = "clubs"
urlpatterns = [
    path("clubs/join/<slug:key>/", joining.invitation, name="invitation"),
    path("clubs/calendar/<slug:key>.ics", meetings.calendar, name="calendar"),
    path("clubs/<slug:id>/", pages.club, name="club"),
    path("clubs/<slug:id>/settings/", pages.settings, name="settings"),
    path("clubs/<slug:id>/meetings/", meetings.meetings, name="meetings"),
    path("clubs/<slug:id>/meetings/<int:meeting>/reply/", meetings.reply, name="reply"),
    path("clubs/<slug:id>/members/<int:member>/", members.member, name="member"),
]
