*** Settings ***
Resource    mail.resource

*** Test Cases ***
Signs in
    Page Should Be    Welcome
    Sign In
    Page Should Be    Inbox

Signs out
    Sign In
    Sign Out
    Page Should Be    Welcome

Signs in again
    Sign In
    Page Should Be    Inbox
    Sign Out
    Page Should Be    Welcome
    Sign In
    Page Should Be    Inbox

Sends a message
    Sign In
    Write
    Page Should Be    New message
    Send To    ada@example.org
    Page Should Be    Sent

Sends two
    Sign In
    Write
    Send To    grace@example.org
    Page Should Be    Sent
    Go Back To Inbox
    Page Should Be    Inbox
    Write
    Page Should Be    New message
    Send To    ada@example.org

Discards a draft
    Sign In
    Write
    Discard
    Page Should Be    Inbox

Reads a message
    Sign In
    Read
    Page Should Be    Message
    Go Back To Inbox
    Page Should Be    Inbox

Replies
    Sign In
    Read
    Reply
    Page Should Be    New message
    Send To    alan@example.org
    Page Should Be    Sent

Drops a reply
    Sign In
    Read
    Page Should Be    Message
    Reply
    Page Should Be    New message
    Discard
    Page Should Be    Inbox

Looks at the settings
    Sign In
    Open Settings
    Page Should Be    Settings
    Go Back To Inbox
    Page Should Be    Inbox
    Read
    Page Should Be    Message

Signs out from the settings
    Sign In
    Open Settings
    Sign Out
    Page Should Be    Welcome

Signs out after sending
    Sign In
    Write
    Send To    ada@example.org
    Go Back To Inbox
    Sign Out
    Page Should Be    Welcome
